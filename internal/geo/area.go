package geo

import (
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
)

// liesIn reports whether area is made up of names of the result's district, region and country.
func (r result) liesIn(area string) bool {
	if area = plain(area); area == "" {
		return true
	}
	var patterns []string
	for _, name := range []string{r.District, r.Region, r.Country, r.CountryCode} {
		name = plain(name)
		patterns = append(append(patterns, name), shortNames()[name]...)
		// Chinese shortens from the end: 广西 for 广西壮族自治区.
		if characters := []rune(name); words.HasHan(name) {
			for size := 2; size <= len(characters); size++ {
				patterns = append(patterns, string(characters[:size])+"[省市州]?")
			}
		}
	}
	// plain leaves only letters, so the names need no quoting.
	return lazy.Compile(`^(?:the|` + strings.Join(patterns, "|") + `)+$`).MatchString(area)
}

// shortNames maps a region, a country or a country code to what people write for it.
var shortNames = lazy.Func(func() map[string][]string {
	const list = `us:usa america unitedstates,unitedstates:us usa america,gb:uk britain greatbritain,unitedkingdom:uk gb britain,
		ae:uae,nl:holland netherlands,kr:korea,cz:czechrepublic,tr:turkey,cn:china 中国,
		alabama:al,alaska:ak,arizona:az,arkansas:ar,california:ca,colorado:co,connecticut:ct,delaware:de,
		districtofcolumbia:dc,washingtondc:dc,florida:fl,georgia:ga,hawaii:hi,idaho:id,illinois:il,indiana:in,iowa:ia,
		kansas:ks,kentucky:ky,louisiana:la,maine:me,maryland:md,massachusetts:ma,michigan:mi,minnesota:mn,mississippi:ms,
		missouri:mo,montana:mt,nebraska:ne,nevada:nv,newhampshire:nh,newjersey:nj,newmexico:nm,newyork:ny,northcarolina:nc,
		northdakota:nd,ohio:oh,oklahoma:ok,oregon:or,pennsylvania:pa,rhodeisland:ri,southcarolina:sc,southdakota:sd,
		tennessee:tn,texas:tx,utah:ut,vermont:vt,virginia:va,washington:wa,westvirginia:wv,wisconsin:wi,wyoming:wy,
		alberta:ab,britishcolumbia:bc,manitoba:mb,newbrunswick:nb,newfoundlandandlabrador:nl,novascotia:ns,ontario:on,
		princeedwardisland:pe pei,quebec:qc,saskatchewan:sk,
		australiancapitalterritory:act,newsouthwales:nsw,northernterritory:nt,queensland:qld,southaustralia:sa,
		tasmania:tas,victoria:vic,westernaustralia:wa`
	names := map[string][]string{}
	for entry := range strings.SplitSeq(list, ",") {
		name, short, _ := strings.Cut(strings.TrimSpace(entry), ":")
		names[name] = strings.Fields(short)
	}
	return names
})
