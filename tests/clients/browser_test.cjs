// The page, in Chromium. With SCREENSHOTS=DIR it keeps a picture of each test's end.
require("./browser/play.cjs");
require("./browser/setup.cjs");
require("./browser/games.cjs");
require("./browser/analysis.cjs");
require("./browser/studio.cjs");
require("./browser/runs.cjs");
require("./browser/parts.cjs");
require("./browser/every_variant.cjs");
