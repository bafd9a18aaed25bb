// Compiles only if the library's types agree with the OpenAPI document.
import type * as Library from "kosynka-client";
import type { components, paths } from "./schema.js";

type Schemas = components["schemas"];
type DealBody = NonNullable<paths["/api/v1/games/"]["post"]["requestBody"]>["content"]["application/json"];

type Fits<Answer extends Declared, Declared> = Answer;
type HasEveryField<Declared, Fields extends keyof Declared> = Fields;

export type Checks = [
  Fits<Schemas["Game"], Library.Game>,
  Fits<Schemas["GameSummary"], Library.GameSummary>,
  Fits<Schemas["Hint"], Library.Hint>,
  Fits<Schemas["Player"], Library.Player>,
  Fits<Schemas["Contest"], Library.Contest>,
  Fits<Schemas["LogEntry"], Library.LogEntry>,
  Fits<Schemas["GameProblem"], Library.ProblemDocument>,
  HasEveryField<Library.Game, keyof Schemas["Game"]>,
  HasEveryField<Library.Game["deal"], keyof Schemas["Game"]["deal"]>,
  HasEveryField<Library.Game["clock"], keyof Schemas["Game"]["clock"]>,
  HasEveryField<Library.Hint, keyof Schemas["Hint"]>,
  HasEveryField<Library.DealRequest, keyof DealBody>,
  HasEveryField<DealBody, keyof Library.DealRequest>,
  // The library takes any number for these two, and leaves it to the server to refuse.
  Fits<Omit<Library.DealRequest, "draw" | "passes">, Partial<DealBody>>,
];
