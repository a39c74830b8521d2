import type { Document, Mention } from "@nomen/core";
import type { ByNameOptions } from "@nomen/recognition";
import type { LearnerView } from "../views.js";
import type { RoundOptions } from "./train-round.js";

/** How a process comes by the one model that it holds. */
export type Job =
  | { kind: "names"; types: readonly string[]; options: ByNameOptions }
  | { kind: "saved"; folder: string; options: ByNameOptions }
  | { kind: "round"; options: RoundOptions };

/** The first call opens the model, and is answered with no entities. */
export type Call = { id: number } & ({ job: Job } | { documents: readonly Document[] });

export type Reply =
  | { id: number; found: Mention[][] }
  | { id: number; failure: string }
  | { task: NonNullable<LearnerView["task"]> };
