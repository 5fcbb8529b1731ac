// These only spare files a parse. What is a tool is decided from the syntax.

/** A schema is a tool's only where a file speaks of tools, or gives something a name or a description. */
export const TOOL_TEXT =
  /tool(?!ing|chain|bar|tip|box|ong)|skill|input_?schema|parameters["']?\s*[:=]\s*\{|name(?:\((?:self)?\)|["']?(?:: \w+)?\s*[:=]\s*["'`])|description.{0,600}?(?:parameters|schema)["']?(?:: \w+)?\s*[:=(]/is;
export const SCHEMA_TEXT = /\btype["']?\s*[:=]\s*["']object["']|\b(?:properties|input_schema)["']?\s*:\s*\{/;
/** The declaration of a schema counts only where its name fits a tool, as applications have one for each form. */
const MODEL_TEXT =
  /(?:\b(?:parameters|params|args|input)|[sS]chema(?<!(?:const|type) (?!\w*(?:[iI]nput|[pP]aram|[aA]rg|[tT]ool))\w+Schema))["']?(?:\s*[:=]|\(\).*\{\s*return)\s*(?:z\s*\.|Type\.|(?:[\w.]+\()?\w+Schema\b|\w+\.model_json_schema)/;
const TYPE_TEXT =
  /\bclass \w+(?: extends |\()[\w.]*Tool|Tool(?:Spec|Def\w*|Params|Config)?(?:<.*>)?(?:\(\s*(?:name\s*=|\{)|(?:\[\])? = [{[])/;
/** A name that the API refuses, beside a description. */
const NAME_TEXT = /\bname["']?\s*[:=]\s*["'][a-z][\w-]*[ .:/][\w ./:-]*["'][,;]?\s*["']?description/;
export const DECORATOR_TEXT = /@(?:[\w.]*tool|\w*(?:tools?|registry)\.register)\(\s*(?:["']|\w+\s*=)/i;
export const DEFINITION_TEXT = [SCHEMA_TEXT, MODEL_TEXT, TYPE_TEXT, NAME_TEXT];
/** In TypeScript, a tool with a Zod shape is known only by what declares it, makes it or is its base. */
export const MAKER_TEXT =
  /(?<!\.)input(?:Schema|Shape|Param(?:eter)?s:)|\.shape,(?<=: \w+\.shape,)|\((?:\s*server,|(?<=\breg(?:ister)?\())\s*["']|(?:\bclass|extends|implements) \w*Tool|(?:[tT]ools?|TOOLS?)(?<!\b(?:call|execute)Tool)(?:Def\w*|Spec\w*)?(?:<[^\n(]*>)?(?:\[\])?(?:\(\s*["'`{]| = [[{])/;
const LISTING_TEXT =
  /(?:[tT]ool|TOOL)(?:\([^()]*\))?(?:,|\);?)\s*(?:[\w.]*register\w*\()?(?:new )?\w+(?:Tool|_tool|_TOOL)\b/;
export const LIST_TEXT = [...DEFINITION_TEXT, LISTING_TEXT];
