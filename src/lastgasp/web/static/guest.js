// A player's phone, and the display.

import "./controls.js";
import { follow } from "./live.js";
import { refresh } from "./morph.js";

follow(refresh);
