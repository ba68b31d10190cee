// The service worker. A new version waits until the user takes it, or has closed every tab.

import { precacheAndRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { CacheFirst } from "workbox-strategies";

declare const self: ServiceWorkerGlobalScope;

precacheAndRoute(OFFLINE_FILES, { ignoreURLParametersMatching: [/./] });
// It is as large as the app, and few need it.
registerRoute(/\.proof$/, new CacheFirst({ cacheName: "narabe-proofs" }));

addEventListener("message", () => void self.skipWaiting());
addEventListener("activate", () => void self.clients.claim());
