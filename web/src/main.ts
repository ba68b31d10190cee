// The app, as the local server has it.

import { startApp } from "./App";
import { openSocket } from "./lib/socket";

openSocket("server");
void startApp();
