package site

// Published describes a page of a site of plain files.
type Published struct {
	// Depth counts the folders in the page's path.
	Depth int
	// OnlyNotebooks is set where there are no lessons and no gallery.
	OnlyNotebooks bool
	// Policy is the Content-Security-Policy, which no server will send.
	Policy string
	// ImportMap, if set, tells a single file's modules where the others are.
	ImportMap string
	Engine    Engine
}

// Engine gives the addresses of what answers a published page. Light has none where the page begins with Whole.
type Engine struct {
	Light  Download `json:"light,omitzero"`
	Whole  Download `json:"whole"`
	Glue   string   `json:"glue"`
	Worker string   `json:"worker"`
}

// Download is a file, with its size for showing progress.
type Download struct {
	Address string `json:"address"`
	Size    int    `json:"size"`
}

// Lessons reports whether the site has the lessons, the gallery and the example.
func (s Services) Lessons() bool { return s.Published == nil || !s.Published.OnlyNotebooks }
