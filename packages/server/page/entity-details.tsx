import type { Link, Mention } from "@nomen/core";
import { hueOf } from "@nomen/ui/internal";
import type { ComponentChildren, VNode } from "preact";

const percent = (share: number): string => `${Math.round(100 * share)}%`;

function Measure(props: {
  label: ComponentChildren;
  share: number | undefined;
  note?: string;
  class?: string;
}): VNode {
  const { label, share, note } = props;
  return (
    <div class={`measure ${props.class ?? ""}`}>
      <p class="line">
        <bdi>{label}</bdi>
        {share !== undefined && <b>{percent(share)}</b>}
      </p>
      {share !== undefined && <div class="bar" style={{ "--share": percent(share) }} />}
      {note && <p class="note">{note}</p>}
    </div>
  );
}

function LinkDetails({ link }: { link: Link }): VNode {
  const { id, title, description, url = "", confidence, candidates = [] } = link;
  const rivals = candidates.filter((candidate) => candidate.id !== id);
  // Only a web address is followed: `javascript:` would run.
  const name = /^https?:\/\//i.test(url) ? (
    <a href={url} target="_blank" rel="noreferrer">
      {title ?? id}
    </a>
  ) : (
    (title ?? id)
  );
  return (
    <>
      <h3>Link</h3>
      {id === null ? (
        <p class="note">{candidates.length > 0 ? "No candidate is likely enough." : "No entry was found."}</p>
      ) : (
        <Measure label={name} share={confidence} note={description ? `${id} · ${description}` : id} />
      )}
      {rivals.length > 0 && <h3>{id === null ? "Candidates" : "Rival candidates"}</h3>}
      {rivals.map(({ id, title, prior, score }) => (
        <Measure class="rival" label={title ?? id} share={score} note={`${id} · prior ${percent(prior)}`} />
      ))}
    </>
  );
}

export function EntityDetails({ entity, types }: { entity: Mention; types: readonly string[] }): VNode {
  const { text, type, confidence, link } = entity;
  return (
    <div class="typed" style={hueOf(type, types)}>
      <h2 dir="auto">{text}</h2>
      {type && <p class="chip">{type}</p>}
      {confidence !== undefined && <Measure label="Confidence" share={confidence} />}
      {link && <LinkDetails link={link} />}
    </div>
  );
}
