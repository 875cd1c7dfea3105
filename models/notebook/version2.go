package notebook

// notebook2 is a notebook of version 2. A version 1 becomes this first.
type notebook2 struct {
	Notebook
}

// migrate gives the present version.
func (old notebook2) migrate() *Notebook {
	n := old.Notebook
	n.Version = Version
	return &n
}
