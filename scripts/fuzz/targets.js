// Each target gives sound samples, as the files of each with the one to open first, and the call that reads them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, dirname } from "node:path";

const load = (name, module = "index") => import(`../../packages/${name}/dist/${module}.js`);
const fixture = (path) => readFileSync(new URL(`../../packages/${path}`, import.meta.url));
const named = (name, ...contents) => contents.map((content) => ({ [name]: content }));

const TEXT = '😀 Dr. Åsa Berg left New York, didn\'t she?\r\n"Yes" = 1,000 (www.example.org/a). 東京です。';
const DOCUMENTS = [
  {
    id: "a",
    text: TEXT,
    entities: [
      { start: 7, end: 15, text: "Åsa Berg", type: "PER", confidence: 0.5, link: { id: null } },
      {
        start: 21,
        end: 29,
        text: "New York",
        type: "LOC",
        link: { id: "NYC" },
        candidates: [{ id: "NYC", prior: 1 }],
      },
    ],
  },
  { text: "Nothing here", entities: [], meta: { type: "=1", shifts: [{ start: 0, end: 4 }] } },
];
const LAW =
  "Article 6(1)(a) and Articles 7 to 9 of Regulation (EU) 2016/679 ('the GDPR'), Council Directive 95/46/EC and " +
  "Article 267 TFEU. Article 2 of that Regulation; Schrems, C-362/14, EU:C:2015:650; Joined Cases T-1/89 and T-2/89.";

async function drain(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

function checkSlices({ text, entities = [] }) {
  for (const { start, end, text: held } of entities) {
    assert(
      start >= 0 && start < end && end <= text.length && held === text.slice(start, end),
      "a span is not its text",
    );
  }
}

/** Whatever is read must also pass through the checks and a writer. */
async function documentTarget(ways, samples = []) {
  const { checkData, formatDocuments, readDocuments } = await load("datasets");
  const writers = ["columns", "csv", "deep-ed", "huggingface", "label-studio", "spacy", "text"];
  const written = ways.map(async (way) => ({
    data: (await drain(formatDocuments(DOCUMENTS, way))).join(""),
  }));
  return {
    samples: [...(await Promise.all(written)), ...samples],
    async read(file, random) {
      const documents = await readDocuments(
        file,
        random.pick([{}, { onBadRecord() {}, tagNames: ["O", "B-X"] }]),
      );
      documents.forEach(checkSlices);
      await checkData([documents]);
      await drain(formatDocuments(documents, { format: random.pick(writers) }));
    },
  };
}

const formats = (...names) => names.map((format) => ({ format }));

export const TARGETS = {
  columns: () =>
    documentTarget(
      [
        { format: "columns", scheme: "BIOES" },
        ...["csv", "tsv"].map((format) => ({ format, rows: "words" })),
      ],
      named(
        "data",
        "-DOCSTART- -X- -X- O\n\n# id = 1\nEU NNP B-NP B-ORG\nwon VBD B-VP O\n",
        'Title\nSentence #;Word;Tag\n1;Oslo;B-LOC\n;";";O\n2;No;O\n',
        "1\tOslo\tB-LOC\t-\n2\twon\tO\t-\n\n1\tNo\tO\t-\n",
        "#\tweb\t[2020-01-01]\n1\tFC\tB-ORG\tO\n2\tOslo\tI-ORG\tB-LOC\n3\twon\tO\tO\n",
        "IMGID:1\nOslo\tLOC\nwon\tO\nit\tO\n",
      ),
    ),
  "span tables": () =>
    documentTarget(formats("csv", "tsv"), [
      ...named("data.csv", 'id,text\n1,"a,\nb"\n2,c\n', "text;entity;type\nin Oslo;Oslo;LOC\n"),
      { data: 'annotation_id,label,text\n1,"[{""start"":0,""end"":1,""labels"":[""X""]}]",a\n' },
    ]),
  jsonl: () => documentTarget(formats("jsonl"), named("data", JSON.stringify(DOCUMENTS, undefined, 2))),
  huggingface: () =>
    documentTarget(formats("huggingface"), named("data", '{"tokens":["a","b"],"ner_tags":[0,1]}')),
  "spacy, prodigy": () =>
    documentTarget(
      formats("spacy", "prodigy"),
      named(
        "data",
        '[["in Oslo",{"entities":[[3,7,"LOC"]]}]]',
        '{"classes":[],"annotations":[["in Oslo",{"entities":[[3,7,"LOC"]]}],null]}',
        '{"text":"in Oslo","spans":{"sc":[{"start":3,"end":7,"label":"LOC"}]}}',
        '[{"paragraphs":[{"raw":null,"sentences":[{"tokens":[{"orth":"Oslo","ner":"U-LOC"}]}]}]}]',
      ),
    ),
  doccano: () =>
    documentTarget(
      formats("doccano"),
      named("data", '{"text":"a","entities":[{"start_offset":0,"end_offset":1,"label":"X"}]}'),
    ),
  "label-studio": () =>
    documentTarget(
      [true, false].map((predicted) => ({ format: "label-studio", predicted })),
      named(
        "data",
        '[{"ner":"in Oslo","id":1,"label":[{"start":3,"end":7,"labels":["LOC"]}],"annotation_id":2}]',
      ),
    ),
  conllu: () =>
    documentTarget(
      [],
      named(
        "data",
        "# newdoc id = a\n# text = Ida's du\n" +
          [
            "1-2 Ida's _",
            "1 Ida NE=B-PER",
            "2 's _",
            "2.1 is _",
            "3-4 du SpaceAfter=No",
            "3 de NE=B-X",
            "4 le NE=I-X",
          ]
            .map((row) => row.replace(/(\S+) (\S+) /, "$1\t$2\t_\tX\t_\t_\t0\tdep\t_\t"))
            .join("\n"),
        "# global.columns = ID FORM OWN:NE\n1\tin\t*\n2\tOslo\tB-LOC\n",
      ),
    ),
  pubtator: () =>
    documentTarget(
      [],
      named(
        "data",
        "7|t|Flu 😀.\n7|a|Gout too.\n7\t0\t3\tFlu\tX\tD1\n7\t7\t11\tGout\tX\t-1\n7\tCID\tD1\tD2\n\n8|t|No\n",
      ),
    ),
  webanno: () =>
    documentTarget(
      [],
      named(
        "data",
        "#FORMAT=WebAnno TSV 3.3\n#T_SP=webanno.custom.Name|identifier|value\n\n\n#Text=😀 FC Oslo\n1-1\t0-2\t😀\t_\t_\n" +
          "1-2\t3-5\tFC\t*[1]\tORG[1]\n1-3\t6-10\tOslo\t*[1]|Q1[2]\tORG[1]|LOC[2]\n1-3.1\t6-8\tOs\t*\ta\\_b\n",
      ),
    ),
  "gliner, other fields": () =>
    documentTarget(
      [],
      named(
        "data",
        '[{"tokenized_text":["in","New","York"],"ner":[[1,2,"LOC"]]}]',
        '{"text":"in Oslo","user":1234567890123456789,"labels":["billing"],"shift":{"start":1,"end":2},"at":[[0,1]]}',
      ),
    ),
  brat: () =>
    documentTarget(
      [],
      [
        {
          "a.ann": "T1\tPER 6 9;10 14\tÅsa Berg\nT2\tLOC 2 5;20 23\tDr. New\nR1\tIn Arg1:T1\n",
          "a.txt": TEXT,
        },
      ],
    ),
  "aida, deep-ed": () =>
    documentTarget(formats("deep-ed"), [
      {
        data: "-DOCSTART- (1 EU)\nNew\tB\tNew York\tNew_\\u0059ork\thttp://en.wikipedia.org/wiki/New_York\nYork\tI\tNew York\t--NME--\n\nwon\n",
      },
    ]),
  wned: () =>
    documentTarget(
      [],
      [
        {
          "set.xml":
            '<set><document docName="a"><annotation><mention>New York</mention><wikiName>NYC</wikiName>' +
            "<offset>19</offset><length>8</length></annotation></document></set>",
          "RawText/a": TEXT,
        },
      ],
    ),
  async "words, sentences"() {
    const { splitSentences, splitWords } = await load("tokenization");
    return {
      samples: named("data", TEXT, LAW),
      read(file) {
        const text = readFileSync(file, "utf8");
        for (const spans of [splitWords(text), splitSentences(text)]) {
          const isOrdered = ({ start, end }, index) =>
            start >= (spans[index - 1]?.end ?? 0) && start < end && end <= text.length;
          assert(spans.every(isOrdered), "spans are out of order");
        }
      },
    };
  },
  async "eurlex pages"() {
    const { pageToText } = await load("eurlex");
    return {
      samples: named(
        "data",
        `<html><head><meta charset="utf-8"></head><body><div id="document1"><p class="oj-doc-ti">On kites</p><p>▼M1</p>
         <table><tr><td>(1)</td><td><p>A <i>kite</i><a href="#n1">(1)</a>&nbsp;flies.<br>${LAW}</p></td></tr></table></div></body></html>`,
        `<?xml version="1.0"?><ACT><TITLE><TI><P>On kites</P></TI></TITLE><NP><NO.P>1.</NO.P><TXT>A <QUOT.START
         CODE="2018"/>kite<QUOT.END CODE="2019"/><NOTE><P>OJ L 1</P></NOTE> flies.</TXT></NP></ACT>`,
      ),
      read: (file) => pageToText(readFileSync(file)),
    };
  },
  async "eurlex citations"() {
    const { findCitations } = await load("eurlex");
    return {
      samples: named("data", LAW),
      read(file) {
        const text = readFileSync(file, "utf8");
        checkSlices({ text, entities: findCitations(text) });
      },
    };
  },
  async eurovoc() {
    const { readEurovoc } = await load("eurlex");
    return {
      samples: named(
        "data",
        '<DESCRIPTEUR LNG="DE"><RECORD><DESCRIPTEUR_ID>7</DESCRIPTEUR_ID><LIBELLE>Öl</LIBELLE></RECORD></DESCRIPTEUR>',
        "concepts:\n  1:\n    prefLabel:\n      en: sea fishing\n    broader: [2]\n  2:\n    prefLabel:\n      en: fishing\n",
      ),
      read: (file) => drain(readEurovoc(file)),
    };
  },
  async "entity lists"() {
    const { readEntities } = await load("knowledge");
    return {
      samples: named(
        "data",
        'Firms\nid,name,aliases,popularity\n1,"Acme, Inc.",Acme|ACME,"1,200"\n2,Beta,,3\n',
        '{"id":"1","title":"Acme","aliases":["A",{"name":"B","count":2}],"links":["2"],"city":"Oslo"}\n{"id":2}\n',
        "Acme\nBeta Ltd\n",
      ),
      read: (file) => drain(readEntities(file)),
    };
  },
  async wikipedia() {
    const { readWikipedia } = await load("knowledge");
    return {
      samples: named("dump.xml", fixture("knowledge/test/fixtures/dump.xml")),
      read: (file) => drain(readWikipedia(file)),
    };
  },
  async safetensors() {
    const { SafetensorsFile } = await load("runtime", "safetensors");
    const header = '{"__metadata__":{"format":"pt"},"a":{"dtype":"F16","shape":[2,2],"data_offsets":[0,8]}}';
    const length = Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer);
    return {
      samples: named("data", Buffer.concat([length, Buffer.from(header), Buffer.alloc(8, 1)])),
      async read(path) {
        const file = await SafetensorsFile.open(path);
        try {
          if (file.shapeOf("a")) await file.readInto("a", new Float32Array(4));
        } finally {
          await file.close();
        }
      },
    };
  },
  async pytorch() {
    const { PyTorchFile } = await load("encoders", "store/pytorch/pytorch-file");
    const files = ["zip", "legacy", "views"].map((name) =>
      fixture(`encoders/test/fixtures/pytorch/${name}.bin`),
    );
    return {
      samples: named("data", ...files),
      async read(path) {
        const [file, name] = [await PyTorchFile.open(path), "classifier.weight"];
        try {
          if (String(file.shapeOf(name)) === "3,8") await file.readInto(name, new Float32Array(24));
        } finally {
          await file.close();
        }
      },
    };
  },
  async sentencepiece() {
    const { loadTokenizer } = await load("tokenization");
    return {
      samples: ["deberta-v2/spm.model", "camembert/sentencepiece.bpe.model"].map((path) => ({
        [basename(path)]: fixture(`encoders/test/fixtures/${path}`),
      })),
      read: async (path) => TEXT.split(" ").map((await loadTokenizer(dirname(path))).encodeWord),
    };
  },
  async "word vectors"() {
    const { readVectorFile } = await load("linking", "vectors/read-vector-file");
    const row = (word) => [
      Buffer.from(`${word} `),
      Buffer.from(Float32Array.of(0.5, -1).buffer),
      Buffer.from("\n"),
    ];
    return {
      samples: [
        { "data.txt": "2 3\nthe 0.1 -2e-1 3\nOslo 1 0 0\n" },
        { "data.bin": Buffer.concat([Buffer.from("2 2\n"), ...row("the"), ...row("Oslo")]) },
      ],
      read: (file) => readVectorFile(file, {}),
    };
  },
};
