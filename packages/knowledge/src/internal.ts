// On their way, with these signatures:
//
// "@nomen/knowledge"
//   buildKnowledgeBase(file, entities, { signal?, onProgress? }?): Promise<{ entities, ... }>
//   addEntities(file, entities, options?), readEntities(file, { columns? }?), openKnowledgeBase(file): KnowledgeBase
//
// "@nomen/knowledge/internal"
//   openVectorStore(file, wordVectors: WordVectorsIdentity): VectorStore   refuses other word vectors
//     .missing: number; .withoutVectors(): IterableIterator<Entity>; .add([{ id, vector }]); .close()
//   hasAlias(kb, text): boolean          text is a name, but for case, accents, punctuation and legal form
//   hasAliasPrefix(kb, text): boolean    false when no more words can make text a name
//   countByType(kb): Map<string, number> "" for entities without a type
//   foldName(text): string               lower-case words without accents, parted by single blanks
export {};
