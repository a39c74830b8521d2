/** `encoder` is laid over a BERT's config. A RoBERTa of the same shape takes the same work. */
export const SIZES = {
  // The default model, which is the lowest 18 layers of roberta-large, on as much text as CrossNER music has.
  default: {
    encoder: {
      num_hidden_layers: 18,
      hidden_size: 1024,
      num_attention_heads: 16,
      intermediate_size: 4096,
      vocab_size: 50_265,
    },
    trainSentences: 100,
    testSentences: 465,
  },
  // A software driver needs minutes for one short sentence at the default size.
  small: {
    encoder: { num_hidden_layers: 2, hidden_size: 32, num_attention_heads: 2, intermediate_size: 64 },
    trainSentences: 4,
    testSentences: 4,
  },
};
