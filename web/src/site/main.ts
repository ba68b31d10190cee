// The app as static files.

import { startApp } from "../App";
import { keepOffline } from "./offline";
import { startWorkers } from "./workers";

/** The first game has the connection to itself for so long. */
const QUIET_MILLISECONDS = 3000;

void startWorkers().then(() => setTimeout(keepOffline, QUIET_MILLISECONDS));
void startApp();
