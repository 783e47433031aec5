// What columns are usually called. A name is only ever weighed together with the cells below it.

export const LABEL_NAME = /^(class|label|target|y|class[ _.]?label)$/i;

export const ID_NAME = /^(id|id_ref|unnamed: 0|(sample|subject|patient|row)[ _.]?(id|name))$/i;

/** Over words, these mean ids too. */
export const NAME_OF_NAMES = new RegExp(
  `${ID_NAME.source}|^(sample|specimen|barcode|accession|file|file[ _.]?name)$`,
  "i",
);

const UNITS = "patient|subject|donor|participant|individual|person|animal|mouse";

/** Someone who may give several rows. */
export const GROUP_NAME = new RegExp(`^(${UNITS})([ _.]?(id|no\\.?|nr\\.?|num|number|code|name|#))?$`, "i");

/** Over whole numbers, these mean that the numbers are names. */
export function isNumbering(name: string): boolean {
  return (
    GROUP_NAME.test(name) ||
    /^(sample|specimen|row|record|barcode|bar[ _.]code|accession|tube|lims|mrn|serial)([ _.]?(no\.?|nr\.?|num|number|code|#))?$|^(no\.|nr\.|#|case[ _.]?(no\.?|number))$|[ _.](id|barcode)$|^unnamed: 0\.\d$/i.test(
      name,
    ) ||
    /[a-z]{3}I[Dd]$/.test(name)
  );
}

/** Over whole numbers, these say when or where a sample was measured. Classes that were measured apart differ in them. */
export const BOOKKEEPING_NAME = new RegExp(
  "^((sample|sequencing|seq|analy(sis|tical)|acquisition|extraction|library|measurement|processing|lc.?ms|ms|pcr|assay|sentrix)[ _.-]?)?" +
    "(batch|plate|run|injection|inj\\.?|lane|well|flow[ _.]?cell|chip|slide|rack|tray|vial|session|replicate|rep|fold|split|cohort|site|cent(er|re)|lab|operator|instrument|order|sequence)" +
    "([ _.-]?(order|position|sequence|seq|index|id|no\\.?|nr\\.?|num|number|#))?$",
  "i",
);

/** A word that heads a column of names, in the corner of a table. */
export const CORNER_WORD =
  /(^|[^a-z])((sample|name|gene|probe|symbol|feature|taxon|otu|asv|subject|patient|file|wavelength|wavenumber)(s|id|name)?|id|nm|ppm|m\/z)([^a-z]|$)/i;

/** What expression and metabolite tables say of each feature, in columns beside the samples. */
export const FEATURE_ANNOTATION = new RegExp(
  "^((gene|transcript|tx|effective|row|average)[ _.]?)?(" +
    "chr|chrom|chromosome|start|end|stop|pos|position|strand|length|width|gc([ _.]?content)?|description|gweight|" +
    "entrez([ _.]?gene)?([ _.]?id)?|id|m/?z|mass|rt|retention[ _.]?time|base[ _.]?mean|log2?[ _.]?(fc|fold[ _.]?change)|" +
    "p[ _.-]?val(ue)?|padj|fdr|total|sum|mean)( ?[([].*[)\\]])?$",
  "i",
);

/** HTSeq and STAR list the reads that fell in no gene among the genes. */
export const READ_TALLY =
  /^((__)?(no_feature|too_low_aQual|not_aligned|alignment_not_unique)|__ambiguous|N_(unmapped|multimapping|noFeature|ambiguous))$/;

/** A number with at most a unit, or the letter that R puts before it. */
export const WAVELENGTH = /^(?:x|nm|wl)?[ _]?(-?\d+(?:[.,]\d+)?)[ _]?(nm|[uµ]m|cm-1|cm⁻¹|ppm|hz|ev)?$/i;

/** Such a column holds the labels only where no other has words. */
export const REMARK_NAME = /^(remark|note|comment)s?$/i;
