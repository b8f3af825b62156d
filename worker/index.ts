export { routes as default } from "./http/routes.ts";
export { LobbyObject } from "./lobby/object.ts";
export { TableObject } from "./table/object.ts";
