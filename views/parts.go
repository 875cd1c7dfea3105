package views

// The parts of a cell that package classroom builds with.
var (
	Part, Change   = part, change
	CellName       = cellName
	Heading        = heading
	Dialog         = dialog
	Inline, QR     = inline, qr
	Markdown       = markdown
	FitList        = fitList
	MarginControls = marginControls
	Control        = control
)
