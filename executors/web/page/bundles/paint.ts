import { offer } from "../dom/shared.js";
import { owners, ruleKeys } from "../paint/owner.js";
import { preparePicture, restorePicture } from "../paint/picture.js";
import { survey } from "../paint/survey.js";

offer("paint", { survey, preparePicture, restorePicture, owners, ruleKeys });
