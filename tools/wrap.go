package tools

// Wrap puts what wrap returns in the place of each installed tool, hidden ones too. Call it before the bot starts.
func (r *Registry) Wrap(wrap func(Tool) Tool) {
	for name, tool := range r.byName {
		r.byName[name] = wrap(tool)
	}
}
