package route

import "slices"

// pool gives the likelier of two tools that do nearly the same the probability of both, so that
// neither is in doubt for the other's sake. like leads from the one to the other.
func pool(choices []Choice, like map[string]string) {
	for i, choice := range choices {
		if like[choice.Label] == "" {
			continue
		}
		other := slices.IndexFunc(choices, func(c Choice) bool { return c.Label == like[choice.Label] })
		if other < 0 {
			continue
		}
		likelier, rival := &choices[other], &choices[i]
		if rival.P > likelier.P {
			likelier, rival = rival, likelier
		}
		// The rival keeps a little, so that it can still be offered.
		const kept = 0.05
		likelier.P, rival.P = likelier.P+rival.P*(1-kept), rival.P*kept
	}
}
