import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { DeskProps } from "../parts.js";

/** Open for as long as it is drawn. The focus then goes back to the sentence. */
export function Dialog({
  desk,
  title,
  children,
}: DeskProps & { title: string; children: ComponentChildren }): VNode {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current!;
    dialog.showModal();
    dialog.querySelector("input")?.select();
    return () => {
      dialog.close();
      document.getElementById("sentence")?.focus({ preventScroll: true });
    };
  }, []);
  const close = (): void => desk.act(() => Object.assign(desk, { dialog: undefined }));
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape does what a click on the backdrop does
    <dialog
      ref={element}
      aria-labelledby="dialog-title"
      onCancel={close}
      onClick={({ target }) => target === element.current && close()}
    >
      <div class="card">
        <h2 id="dialog-title">{title}</h2>
        {children}
        <button type="button" class="quiet close" onClick={close}>
          Close
        </button>
      </div>
    </dialog>
  );
}
