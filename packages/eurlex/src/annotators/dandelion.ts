import { InputError, NomenError } from "@nomen/core";
import { titleToId } from "@nomen/datasets";
import { PassingFailure } from "@nomen/io";
import { z } from "zod";
import { checkRange } from "../check-option.js";
import { findLanguage } from "../services/languages.js";
import { parseReply, type Reply, Service } from "../services/service.js";
import type { Annotator } from "./annotator.js";
import { createRemoteAnnotator, type RemoteAnnotatorOptions } from "./remote.js";
import type { Spot } from "./spot-cache.js";

const ANSWER = z.object({
  annotations: z.array(
    z.object({
      start: z.int(),
      spot: z.string(),
      title: z.string().regex(/\S/),
      abstract: z.string().nullish(),
    }),
  ),
});
const REFUSAL = z.object({
  code: z.string(),
  message: z.string(),
  data: z.object({ parameter: z.unknown().optional() }).nullish(),
});

/** Links to Wikipedia through Dandelion, to which the texts are sent. The token comes from `DANDELION_TOKEN`. */
export function createDandelionAnnotator(options: RemoteAnnotatorOptions = {}): Annotator {
  const { language, confidence = 0.6 } = options;
  checkRange("confidence", confidence, 0, 1);
  const token = process.env.DANDELION_TOKEN?.trim();
  if (!token) throw new InputError("NO_TOKEN", "Dandelion needs your token; set DANDELION_TOKEN to it");
  return createRemoteAnnotator({
    name: "Dandelion",
    service: new Service("Dandelion", "https://api.dandelion.eu/datatxt/nex/v1", options),
    settings: {
      lang: findLanguage(language).twoLetters,
      min_confidence: String(confidence),
      include: "abstract",
    },
    secrets: { token },
    read(reply): Spot[] {
      if (reply.status !== 200) throw explain(reply, token);
      const answer = parseReply(reply, ANSWER);
      if (!answer) throw new PassingFailure("its reply is not a list of annotations");
      return answer.annotations.map(({ start, spot, title, abstract }) => ({
        start,
        wording: spot,
        id: titleToId(title),
        description: abstract || title,
      }));
    },
  });
}

/** Dandelion echoes a bad token, so what it says of tokens is never passed on. */
function explain(reply: Reply, token: string): NomenError {
  const { code = "", message = "", data } = parseReply(reply, REFUSAL) ?? {};
  const isAuthentication = code === "error.authenticationError";
  const unitsLeft = Number(reply.headers.get("x-dl-units-left") ?? Infinity);
  if (isAuthentication && (unitsLeft < 1 || /\bunits?\b/i.test(message))) {
    return new NomenError("QUOTA_EXHAUSTED", "the day's Dandelion units are spent until midnight UTC");
  }
  if (isAuthentication || data?.parameter === "token" || /token/i.test(message)) {
    return new InputError("BAD_TOKEN", "Dandelion does not accept the token; check DANDELION_TOKEN");
  }
  const said = [token, encodeURIComponent(token)].reduce((text, form) => text.replaceAll(form, "…"), message);
  return new NomenError(
    "SERVICE_REFUSED",
    `Dandelion answered ${reply.status}${said && `: ${said.slice(0, 200)}`}`,
  );
}
