import { counted, LineChart, percent, whole } from "@nomen/ui/internal";
import type { VNode } from "preact";
import type { CurvePoint, LearnerView } from "../src/views.js";
import { Action, type DeskProps, DoubtText } from "./parts.js";

const TASKS = {
  loading: "Loading a model…",
  downloading: "Downloading an encoder…",
  training: "Training a new model…",
  scoring: "Scoring the new model…",
};

function Model({ desk, learner }: DeskProps & { learner: LearnerView }): VNode {
  const { model, task, fresh, wanted, failure } = learner;
  const next = model?.kind === "model" ? "next" : "first";
  return (
    <section class="card" id="model">
      <h2>Model</h2>
      <p aria-live="polite">
        {model?.kind === "model"
          ? `It has learnt from ${counted(model.labels, "sentence")}.`
          : "None is trained yet."}
      </p>
      {task ? (
        <label class="note">
          {TASKS[task.name]}
          <progress value={task.share} />
        </label>
      ) : (
        <p class="note waiting">
          {wanted > 0
            ? `The ${next} is trained after ${counted(wanted, "more label")}.`
            : "It needs a marked entity to learn from."}
          {fresh > 0 && (
            <Action desk={desk} class="quiet" run={() => desk.call("train").then(() => desk.refresh())}>
              Train now
            </Action>
          )}
        </p>
      )}
      {failure && <p class="note error">{`${failure[0]!.toUpperCase()}${failure.slice(1)}`}</p>}
    </section>
  );
}

const describe = ({ interval: [low, high], scored }: CurvePoint): string =>
  `${percent(low)} to ${percent(high)}, on ${counted(scored, "sentence")}`;

function Score({ curve }: { curve: readonly CurvePoint[] }): VNode {
  const [last, earlier] = [curve.at(-1), curve.at(-3) ?? curve.at(-2)];
  const points = curve.map((point) => ({
    x: point.labels,
    y: 100 * point.f1,
    interval: point.interval.map((end) => 100 * end) as [number, number],
    hint: `${percent(point.f1)} (${describe(point)}) after ${counted(point.labels, "label")}`,
  }));
  return (
    <section class="card" id="score">
      <h2>Held-out score</h2>
      {last ? (
        <>
          <p class="headline">
            <strong>{percent(last.f1)}</strong> F1
          </p>
          <p class="note">{`The 95% interval is ${describe(last)}.`}</p>
        </>
      ) : (
        <p class="note">It shows once there is a model, and five held-out sentences are labelled.</p>
      )}
      {last && earlier && (
        <>
          <LineChart
            title="F1 against the number of labels"
            xLabel="Sentences learnt from"
            width={280}
            series={[{ name: "F1", colour: "accent", points }]}
          />
          <p class="note">
            {`The last ${counted(last.labels - earlier.labels, "label")} ${last.f1 < earlier.f1 ? "took off" : "added"} `}
            {`${percent(Math.abs(last.f1 - earlier.f1))} points. Stop when the curve stays level.`}
          </p>
        </>
      )}
    </section>
  );
}

export function Progress({ desk }: DeskProps): VNode {
  const { counts, learner, curve, doubts } = desk.state!;
  return (
    <div class="progress">
      <section class="card" id="counts">
        <h2 class="spoken">Answers</h2>
        <p class="headline">
          <strong>{whole(counts.labelled)}</strong> labelled
        </p>
        <p class="note">{`${whole(counts.heldOut)} held out · ${whole(counts.skipped)} skipped · ${counted(counts.sentences, "sentence")}`}</p>
      </section>
      <Model desk={desk} learner={learner} />
      <Score curve={curve} />
      {doubts.length > 0 && (
        <section class="card" id="doubts">
          <h2>Worth another look</h2>
          <ul class="choices">
            {doubts.map((doubt) => (
              <li>
                <Action desk={desk} run={() => desk.goTo(doubt.sentence)}>
                  <DoubtText doubt={doubt} />
                </Action>
              </li>
            ))}
          </ul>
        </section>
      )}
    </div>
  );
}
