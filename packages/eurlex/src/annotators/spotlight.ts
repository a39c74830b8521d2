import { unescape as decodePercents } from "node:querystring";
import { NomenError } from "@nomen/core";
import { idToTitle } from "@nomen/datasets";
import { PassingFailure } from "@nomen/io";
import { z } from "zod";
import { checkRange } from "../check-option.js";
import { findLanguage } from "../services/languages.js";
import { parseReply, type Reply, Service } from "../services/service.js";
import type { Annotator } from "./annotator.js";
import { createRemoteAnnotator, type RemoteAnnotatorOptions } from "./remote.js";
import type { Spot } from "./spot-cache.js";

const NAME = "DBpedia Spotlight";
const RESOURCE = z.object({
  "@URI": z.string().regex(/[^/\s]$/),
  "@surfaceForm": z.union([z.string(), z.number()]),
  "@offset": z.coerce.number().int(),
  "@types": z.string().default(""),
});
// Its JSON is made from XML, so a list of none is absent and a list of one may be an object.
const ANSWER = z.object({
  "@text": z.string(),
  Resources: z.union([z.array(RESOURCE), RESOURCE]).default([]),
});

/** Links to Wikipedia through DBpedia Spotlight, to which the texts are sent. */
export function createSpotlightAnnotator(options: RemoteAnnotatorOptions = {}): Annotator {
  const { language, confidence = 0.5 } = options;
  checkRange("confidence", confidence, 0, 1);
  const publicEndpoint = `https://api.dbpedia-spotlight.org/${findLanguage(language).twoLetters}/annotate`;
  return createRemoteAnnotator({
    name: NAME,
    service: new Service(NAME, publicEndpoint, options),
    settings: { confidence: String(confidence) },
    read,
  });
}

function read(reply: Reply): Spot[] {
  // The public service throttles with 403.
  if (reply.status === 403) throw new PassingFailure("it answered 403");
  if (reply.status !== 200) throw new NomenError("SERVICE_REFUSED", `${NAME} answered ${reply.status}`);
  const answer = parseReply(reply, ANSWER);
  if (!answer) throw new PassingFailure("its reply is not a list of annotations");
  return [answer.Resources].flat().map((resource) => {
    const id = decodePercents(resource["@URI"].replace(/^.*?\/resource\//, ""));
    // It gives no abstract, so an entity's classes describe it.
    const classes = resource["@types"].match(/(?<=DBpedia:)\w+/g) ?? [];
    const description = [idToTitle(id), ...classes].join("; ");
    return { start: resource["@offset"], wording: String(resource["@surfaceForm"]), id, description };
  });
}
