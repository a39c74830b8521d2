import type { ActNoun } from "./act-nouns.js";
import { type ActNumber, celexOfAct } from "./act-number.js";
import type { Citation } from "./citation.js";
import { AND, AUTHOR, FOOTNOTE_CALL, LETTER, LIST_JOINT, matchAt, pattern } from "./patterns.js";

const TREATY = "(?:EEC|EC|EU|EWG|EG|CEE|CE|UE|Euratom|ECSC|EGKS|CECA|CFSP|GASP|PESC|JHA|JI|JAI)";
const TREATIES = `${TREATY}(?:, ?${TREATY}){0,2}`;
const SIGN = String.raw`(?:n ?os?\.?|nrn?\.?|n ?[°º]s?)`;
/** A footnote's number, or the next word, may have lost the blank before it. */
const NUMBER = pattern(
  String.raw`(?:\( ?(?<before>${TREATIES}) ?\) ?|(?<bare>${TREATY})(?:/| ))?(?<sign>${SIGN} ?)?` +
    String.raw`(?<first>\d{1,4}) ?/ ?(?<second>\d{1,4})(?: ?/ ?(?<after>${TREATIES})(?![${LETTER}])|(?![\d/]|-\d|[a-z](?![a-z])))`,
  "iy",
);
/** The start of a number that can only be an act's. */
const IN_FULL = String.raw`(?=\(${TREATY}|(?:No )?\d{1,4}/\d{1,4}/${TREATY})`;
/** Courts put square brackets and ellipses in their quotations, and others write "the Birds Directive (79/409/EEC)". */
const BEFORE_NUMBER = pattern(
  String.raw`(?:-cadres?| d['’]exécution| déléguée?s?| européen(?:ne)?s?| communautaires?)?\]?(?: (?:…|\[…\]|\[\.\.\.\]))? ?(?:\[|(?:\(|, )${IN_FULL})?`,
  "iy",
);
/** In lower case, "implementing" is a verb. */
const QUALIFIER = pattern(
  "(?<=((?:Implementing|IMPLEMENTING|Delegated|DELEGATED|[Ff]ramework|FRAMEWORK|Delegierten?) ))",
  "y",
);
const NEXT_IN_LIST = pattern(`(?: ${AUTHOR})?(?: ?${FOOTNOTE_CALL})?${LIST_JOINT}`, "y");
/** Past a title, a bracket or "and, where relevant,". */
const NEXT_AFTER_ASIDE = pattern(
  String.raw`(?: ${AUTHOR})?(?: (?:of|vom|du) \d[^\n;()]{1,400}${FOOTNOTE_CALL}| \([^\n()]{1,100}\))?` +
    String.raw`(?:${LIST_JOINT}|,? ${AND},(?:[a-z\s]{1,30},)? )${IN_FULL}`,
  "y",
);
/** A company's "Directive 2019/01". The EU pads no number, and "2009/01" may be act 2009 of 2001. */
const PADDED = /^20(?:1[5-9]|[2-9]\d)\/0/;
/** Other bodies number their acts in the same way. */
const FOREIGN_BEFORE = pattern(
  String.raw`(?<=\b(?:UN|UNECE|ECE|EFTA|Committee|Authority|Board|Binding|Association Council|Government|Ministerial|Royal|Municipal) )`,
  "y",
);
const FOREIGN_AFTER = pattern(
  String.raw` (?:of the|de[rs]|du) (?:[\w/-]{1,20} ){0,3}` +
    "(?:Committee|Association|Government|Minist|Court|Board|City|Ausschusses|Assoziationsrat|Vorstands|Gemeinde|Stadt|" +
    "[Cc]omité|[Cc]onseil (?:d['’]a|municipal)|[Gg]ouvernement|[Mm]aire)",
  "y",
);

/** Acts cited by number, alone or in a list that shares its noun. */
export function findActs(text: string, nouns: readonly ActNoun[]): Citation[] {
  const found: [Citation, ActNumber][] = [];
  for (const noun of nouns) {
    let index = noun.end + matchAt(BEFORE_NUMBER, text, noun.end)![0].length;
    let match = matchAt(NUMBER, text, index);
    if (!match) continue;
    const start = noun.start - (matchAt(QUALIFIER, text, noun.start)?.[1]?.length ?? 0);
    const isFramework = noun.type === "decision" && /framework|rahmen|-cadre/i.test(text.slice(start, index));
    const isForeign = matchAt(FOREIGN_BEFORE, text, start) !== null;

    for (let continuesList = false; match; continuesList = true) {
      const { before, bare, after, sign, first, second } = match.groups!;
      const treaty = (before ?? bare ?? after)?.toUpperCase();
      const act = { type: noun.type, isFramework, first: first!, second: second!, treaty, hasSign: !!sign };
      const end = index + match[0].length;
      if (!treaty && (isForeign || PADDED.test(`${first}/${second}`) || matchAt(FOREIGN_AFTER, text, end)))
        break;
      // After one act, a bare "12/2004" is as likely a date or a case.
      if (continuesList && !noun.isPlural && !treaty && !sign && first!.length < 4) break;
      const id = celexOfAct(act) ?? null;
      const span = { start: continuesList ? index : start, end };
      if (!continuesList && ["[]", "()"].includes(`${text[index - 1]}${text[end]}`)) span.end++;
      found.push([{ ...span, type: noun.type, id, continuesList }, act]);
      const joint =
        matchAt(NEXT_IN_LIST, text, end) ?? (noun.isPlural && matchAt(NEXT_AFTER_ASIDE, text, end));
      if (!joint) break;
      index = end + joint[0].length;
      match = matchAt(NUMBER, text, index);
    }
  }
  return settleShortForms(found);
}

/** "Decision No 1082/2013" could be anyone's, and "Regulation 2015/96" two acts, until the text gives it in full. */
function settleShortForms(found: [Citation, ActNumber][]): Citation[] {
  const keyOf = ({ type, first, second }: ActNumber): string => `${type} ${first}/${second}`;
  const inFull = new Map(found.filter(([, act]) => act.treaty).map(([{ id }, act]) => [keyOf(act), id]));
  return found.flatMap(([citation, act]) => {
    const isAnyones = act.type === "decision" && act.hasSign && !act.isFramework;
    const id = act.treaty ? citation.id : (inFull.get(keyOf(act)) ?? (isAnyones ? null : citation.id));
    return id === null ? [] : [{ ...citation, id }];
  });
}
