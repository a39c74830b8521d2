import { InputError, NomenError } from "@nomen/core";

/** An error as JSON. */
export interface Failure {
  code: string;
  message: string;
  isInput: boolean;
}

export function describeFailure(error: unknown): Failure {
  return {
    code: error instanceof NomenError ? error.code : "TASK_FAILED",
    message: error instanceof Error ? error.message : String(error),
    isInput: error instanceof InputError,
  };
}

export function toError({ code, message, isInput }: Failure): NomenError {
  return new (isInput ? InputError : NomenError)(code, message);
}
