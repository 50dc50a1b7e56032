// Starts a returning visitor's engine while the page's other scripts are still loading.
import { start } from "./engine.js";

// On a first visit the engine would take the line from the few files that give the first figure.
if (navigator.serviceWorker?.controller && window.top === window) start();
