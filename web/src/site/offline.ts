// Keeps the site for use offline, and offers a new version when there is one.

import { showBanner } from "../lib/notices";
import { t } from "../text";

export async function keepOffline(): Promise<void> {
  // Only a secure page has them, and a browser may refuse. The site then works while online.
  const workers = navigator.serviceWorker as ServiceWorkerContainer | undefined;
  const registration = await workers?.register("offline.js").catch(() => undefined);
  if (!workers || !registration) return;
  const offer = (next: ServiceWorker | null) => {
    if (next?.state !== "installed" || !registration.active) return;
    // The old version's files go, so every tab must follow.
    workers.oncontrollerchange = () => location.reload();
    const run = () => next.postMessage("take over");
    showBanner(() => ({ text: t("update.ready"), action: { label: t("update.reload"), run } }));
  };
  const watch = (next: ServiceWorker | null) =>
    next?.addEventListener("statechange", () => offer(next));
  offer(registration.waiting);
  watch(registration.installing);
  registration.onupdatefound = () => watch(registration.installing);
}
