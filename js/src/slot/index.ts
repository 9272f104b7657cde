import { widget } from "../shell";
import css from "../styles/slot.css";
import { drawMachine } from "./view";

export default widget("Slot machine", css, drawMachine);
