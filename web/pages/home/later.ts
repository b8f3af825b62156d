/** The parts of the home page that are below the fold or behind a button. They are fetched once it can be used. */
export { SeatsForm } from "../../components/seats-form.tsx";
export { isOffline } from "../../session/network.ts";
export { NewClubForm } from "./clubs.tsx";
export { FriendsForm } from "./friends-form.tsx";
export { Lobby } from "./lobby.tsx";
