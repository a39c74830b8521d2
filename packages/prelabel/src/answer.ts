import { z } from "zod";

/** An entity as a model names it. It gives no offsets, since models cannot count characters. */
export interface NamedEntity {
  text: string;
  type: string;
}

/** For `response_format`. OpenAI's strict mode wants every field required, and no others allowed. */
export function answerSchema(types: readonly string[]): object {
  const object = (properties: object): object => ({
    type: "object",
    properties,
    required: Object.keys(properties),
    additionalProperties: false,
  });
  const entity = object({ text: { type: "string" }, type: { type: "string", enum: types } });
  return object({ entities: { type: "array", items: entity } });
}

export const formatAnswer = (entities: readonly NamedEntity[]): string => JSON.stringify({ entities });

const list = z.array(z.object({ text: z.string(), type: z.string() }));
const answer = z.union([z.object({ entities: list }).transform(({ entities }) => entities), list]);

/** A server that does not enforce the schema lets a model think aloud first, and fence its JSON. */
export function parseAnswer(content: string): NamedEntity[] | undefined {
  const said = content.trimStart().startsWith("{") ? content : content.split("</think>").at(-1)!;
  const ends = [said.lastIndexOf("}"), said.lastIndexOf("]")];
  try {
    return answer.parse(JSON.parse(said.slice(said.search(/\{\s*"|\[\s*[{\]]/), Math.max(...ends) + 1)));
  } catch {
    return undefined;
  }
}
