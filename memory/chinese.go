package memory

import "github.com/nod/nod/internal/lazy"

// How lasting facts are worded in Chinese. Each rule's last group is what the fact is about.
const (
	zhAdverbs = `(?:其实|真的|真是|一直|现在|如今|最近|平时|一向|向来|还是|已经|开始|越来越|特别|非常|比较|超级|有点|严重|从小|个人|这个?人|[也还都就很挺超最更蛮好太真可])*`
	zhKin     = `(?:我的?|我们?家)?(?:妈妈?|爸爸?|老婆|老公|妻子|丈夫|儿子|女儿|孩子|姐姐?|妹妹?|哥哥?|弟弟?|爷爷|奶奶|外婆|外公|[男女]朋友|老板)`
	// The speaker may go unnamed at the start of a clause.
	zhWho   = `(?:(?P<who>` + zhKin + `|我)|^)`
	zhPast  = zhAdverbs + `(?P<past>以前|之前|过去|曾经|原来)?` + zhAdverbs
	zhStart = zhWho + zhPast + `(?P<not>(?:不再|不怎么|不是|不|没)` + zhAdverbs + `)?`
)

var chinese = []rule{
	{kind: allergy, form: lazy.Compile(zhStart + `(?:对|吃)?([^我对]{1,12}?)` + zhAdverbs + `(?P<not>不再|不)?会?(?:过敏|不耐受)[了的啊]?$`)},
	{kind: "slot", form: lazy.Compile(`(?P<slot>我最(?:喜欢|爱)\p{Han}?的\p{Han}{1,4}?|我的?(?:名字|生日|血型|鞋码|领导|职业))(?:是|叫)(.+)`)},
	{kind: trait, form: lazy.Compile(zhStart + `(?:是|有|得了)?(吃素|素食|糖尿病|高血压|哮喘|痛风|怀孕|左撇子|色[盲弱]|退休|晕车|恐高)(?:主义者|者)?[了的]?$`)},
	{kind: taste, against: true, form: lazy.Compile(zhStart + `(?:讨厌|受不了|反感|害怕)(.+)`)},
	{kind: taste, form: lazy.Compile(zhStart + `(?:喜欢上?|喜爱|偏爱|热爱|酷爱|爱好是|爱上?|迷上|习惯)了?(.+)`)},
	{kind: taste, form: lazy.Compile(zhStart + `对(.+?)` + zhAdverbs + `(?P<not>不|没有?|没什么)?[感有]?兴趣`)},
	{kind: taste, against: true, form: lazy.Compile(zhWho + zhAdverbs + `(?:(?:从来?)?不(?:能|再|太|怎么)?[吃喝]|[吃喝]不[了惯])(.+)`)},
	{kind: taste, form: lazy.Compile(`^(.{1,12}?)是(?P<who>我)的?最爱`)},
	{kind: taste, form: lazy.Compile(`^([^我]{2,10})(?P<who>我)是?` + zhPast + `(?P<not>不再|不)?太?(?:喜欢|爱)[吃喝看听玩]?[了的]?$`)},
	{kind: taste, against: true, form: lazy.Compile(`^([^我]{2,10})(?P<who>我)是?` + zhAdverbs + `(?:讨厌|[受吃喝看听]不[了惯])的?$`)},
	{kind: home, form: lazy.Compile(`(?P<who>` + zhKin + `|我们?家?)` + zhPast + `刚?(?:住在?|搬[到去]了?|定居在?|常驻)(.+)`)},
	{kind: "work", form: lazy.Compile(zhStart + `在([^家]{2,12})(?:工作|上班)了?$`)},
	{kind: "job", form: lazy.Compile(`(?P<who>我)` + zhAdverbs + `是(?:一[名位]|做)(.{2,8}?)的?$`)},
	{kind: "name", form: lazy.Compile(`^(?:以后|请|你可以|就)*(?:我叫|叫我)([^了个你他她车起去来外]{1,4}?)(?:就行|就好|吧)?$`)},
	{kind: trait, form: lazy.Compile(zhStart + `(?:家里?)?(?:养了|养着|有)([一两二三四\d]?[只条个](?:猫|狗|孩子|儿子|女儿).*)`)},
	{kind: trait, form: lazy.Compile(`^(?P<object>.{0,6}(?P<who>我).{0,4}(?:一般|通常|从来不|从不|总是)都?[选坐用穿吃喝买开].+)`)},
	{kind: "slot", asked: true, form: lazy.Compile(`^(?P<slot>.*(?:密码|号码?|地址|邮箱|电话|车牌|生日|名字))(?:是|改成了?|换成了?)(.+)`)},
}

var (
	zhDisown = []*lazy.Regexp{
		lazy.Compile(`不是我[\s,，]*是(` + zhKin + `)([^,，。\s]+)`),
		lazy.Compile(`(` + zhKin + `)([^,，。\s]+?)[\s,，]*不是我`),
	}
	zhVague   = lazy.Compile(`^(?:[了的啦啊呀吧过完下到着起得死就你您它他她这那]|饭|东西|早饭|午饭|晚饭)|什么|怎么|[啥哪谁]|的人$`)
	zhPronoun = lazy.Compile(`^[它他她]们?`)
	// zhDoing is the verb in "喜欢喝咖啡".
	zhDoing = lazy.Compile(`^[吃喝看听玩打读去]`)
)
