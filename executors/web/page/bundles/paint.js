import { owners } from "../paint/owner.js";
import { stage, unstage } from "../paint/stage.js";
import { survey } from "../paint/survey.js";
import { offer } from "../runtime.js";
offer("paint", { survey, stage, unstage, owners });
