// Starts the page.

import { render } from "preact";
import { App } from "./app";
import { watchThePointer } from "./pointer";

watchThePointer();
render(<App />, document.getElementById("app") as HTMLElement);
