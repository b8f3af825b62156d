export { LobbyObject } from "./lobby-object.ts";
export { routes as default } from "./routes.ts";
export { TableObject } from "./table-object.ts";
