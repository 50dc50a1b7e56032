// The one script that a page loads. The router loads the rest.
import { begin } from "./router.js";

document.documentElement.classList.add("scripted");
begin();
