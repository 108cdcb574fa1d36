import { owners } from "../paint/owner.js";
import { preparePicture, restorePicture } from "../paint/stage.js";
import { survey } from "../paint/survey.js";
import { offer } from "../runtime.js";

offer("paint", { survey, preparePicture, restorePicture, owners });
