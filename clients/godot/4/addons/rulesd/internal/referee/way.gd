extends Node
## One way to have a referee. It opens one as it joins the tree, and closes it as it leaves.

## Has the referee's URL, or the job that opened it in the library.
signal opened(url: String, library: _Job)
signal failed(reason: String)

const _Job = preload("../job.gd")
const _RuleFiles = preload("../rule_files.gd")

var rules: _RuleFiles
