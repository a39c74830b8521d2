export interface LinkerSettings {
  recipe: "default" | "local" | "global";
  seed: number;
}
