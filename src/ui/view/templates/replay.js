// Starts the stepper of a replay page, whose keys work wherever the focus is.
import { startStepper } from "./stepper.js";

startStepper(document.body, JSON.parse(document.getElementById("timeline")?.textContent ?? ""));
