// Keeps the hosted site usable offline, and says when it has been updated. See site.py.
import { byId } from "./dom.js";
import { takeShared } from "./pictures.js";

export function setUpInstalling(onShared) {
  const isHosted = document.querySelector("link[rel=manifest]") && location.protocol !== "file:";
  // Browsers offer service workers only over https, and on localhost.
  if (!isHosted || !navigator.serviceWorker) return;
  navigator.storage?.persist?.(); // or a browser that is short of room may drop the saved games
  takeShared().then((contents) => contents && onShared(contents));
  const workers = navigator.serviceWorker;
  let isControlled = workers.controller !== null;
  workers.oncontrollerchange = () => {
    byId("update-notice").hidden = !isControlled;
    isControlled = true;
  };
  byId("update-reload").onclick = () => location.reload();
  // Offline, both fail, and the copy in hand goes on working.
  const checkForUpdate = () =>
    workers
      .register("service-worker.js")
      .then((registration) => registration.update())
      .catch(() => {});
  checkForUpdate();
  // An installed page can stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || checkForUpdate());
}
