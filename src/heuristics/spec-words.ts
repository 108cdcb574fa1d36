/** Words of a specification that say how it is asked for, and that no screen need show. */
export const SPEC_FILLER: ReadonlySet<string> = new Set(
  `a able about after all allow allows also an and any app application are as at basic be before brief but by can cannot
  certain clear could display do does each easily entering etc every example for from full has have how i if in include
  including information into is it its let lets like may me multiple must my need needs no not of on one only or other own
  page pages people provide quickly see shall short should show showing shows simple site so some such support system than
  that the their them then there these they this those through to up use user users using via view visitor visitors want we
  web webpage website what when where which who will with within without would you your`.split(/\s+/),
);
