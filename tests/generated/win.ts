// Wins a game through openapi-fetch, with no cast.
import createClient from "openapi-fetch";
import type { components, paths } from "./schema.js";

declare const process: { argv: string[] };

const baseUrl = process.argv[2];
const guest = await createClient<paths>({ baseUrl }).POST("/api/v1/auth/guest/");
const headers = { Authorization: `Bearer ${guest.data?.token}` };
const api = createClient<paths>({ baseUrl, headers });

// Neither `draw` nor `mode` is required.
const dealt = await api.POST("/api/v1/games/", { body: { kind: "winnable" } });
if (!dealt.data) throw new Error(dealt.error.detail);
const params = { path: { id: dealt.data.id } };

const early = await api.POST("/api/v1/games/{id}/auto-collect/", { params, body: {} });
if (early.error?.code === "cannot_collect") console.log(early.error.game.status);

const refused = await api.POST("/api/v1/games/{id}/move/", { params, body: { from: "waste" } });
if (refused.error?.code === "illegal_move") console.log(refused.error.reason);

const analysis = await api.POST("/api/v1/games/{id}/analysis/", { params, body: {} });
const moves = analysis.data?.solution ?? [];
const { data } = await api.POST("/api/v1/games/{id}/moves/", { params, body: { moves } });
const king: components["schemas"]["Card"] | undefined = data?.board.foundations.D?.at(-1);
console.log(data?.status, king);
