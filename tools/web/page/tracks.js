// Chooses the run, and its variant, that the dashboard and the self-play games are about.
import { get } from "./api.js";
import { byId, control, on, setOptions } from "./dom.js";
import { currentAddress, link, noteAddress } from "./route.js";

const select = control("track");
let listed = "";

/** @param {Track} track */
const keyOf = ({ run, variant }) => JSON.stringify({ run, variant });

/** That of the address, or else the last chosen, if it is still there. @param {string} view @param {URLSearchParams} address */
export async function chooseTrack(view, address) {
  /** @type {{tracks: Track[]}} */
  const { tracks } = await get("runs");
  if (JSON.stringify(tracks) !== listed) setOptions(select, tracks.map((track) => [keyOf(track), `${track.variant} in ${track.run}`]));
  listed = JSON.stringify(tracks);
  // The user may have gone on meanwhile.
  const named = currentAddress().view === view ? currentAddress().fields : address;
  const track =
    tracks.find(({ run, variant }) => run === named.get("run") && variant === named.get("variant")) ??
    tracks.find((one) => keyOf(one) === select.value);
  byId("no-runs").hidden = track !== undefined;
  byId("run-bar").hidden = !track;
  if (view !== "runs") byId("live").hidden = true;
  if (!track) return undefined;
  select.value = keyOf(track);
  if (track.run !== named.get("run") || track.variant !== named.get("variant")) noteAddress(view, { ...track });
  return track;
}

on(select, "change", () => (location.hash = link(currentAddress().view, JSON.parse(select.value))));
