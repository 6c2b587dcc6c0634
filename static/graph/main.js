// The Graph tab. Its parts talk through events on the Cytoscape instance:
// changed (elements came or went), chosen (the selection), filtered, traced (a path) and restyled.

import { startActions } from "./actions.js";
import { startAdding } from "./adding.js";
import { startAddress } from "./address.js";
import { startCanvas } from "./canvas.js";
import { startDetails } from "./details.js";
import { startLabels } from "./labels.js";
import { startLegend } from "./legend.js";
import { startList } from "./list.js";
import { ignoreSecondClicks } from "./queue.js";
import { startSearch } from "./search.js";
import { startSelection } from "./selection.js";
import { startArranging } from "./shown.js";
import { startUndoing } from "./undoing.js";

startCanvas();
startSelection();
startLabels();
startLegend();
startList();
startDetails();
startActions();
startAdding();
startUndoing();
startArranging();
ignoreSecondClicks();
startSearch();
startAddress();
