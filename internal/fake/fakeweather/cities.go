package fakeweather

import "strings"

// city has its names as "English/中文". Positions and populations are approximate.
type city struct {
	name, region, country, code string
	feature                     string
	population                  int
	latitude, longitude         float64
	zone                        string
}

func cities() []city {
	const (
		china = "China/中国"
		usa   = "United States/美国"
		uk    = "United Kingdom/英国"
	)
	return []city{
		{"Beijing/北京", "Beijing/北京市", china, "CN", "PPLC", 18960744, 39.9075, 116.3972, "Asia/Shanghai"},
		{"Shanghai/上海", "Shanghai/上海市", china, "CN", "PPLA", 22315474, 31.2222, 121.4581, "Asia/Shanghai"},
		{"Guangzhou/广州", "Guangdong/广东", china, "CN", "PPLA", 16096724, 23.1167, 113.25, "Asia/Shanghai"},
		{"Shenzhen/深圳", "Guangdong/广东", china, "CN", "PPLA2", 17494398, 22.5455, 114.0683, "Asia/Shanghai"},
		{"Hangzhou/杭州", "Zhejiang/浙江", china, "CN", "PPLA", 9236032, 30.2936, 120.1614, "Asia/Shanghai"},
		{"Chengdu/成都", "Sichuan/四川", china, "CN", "PPLA", 13568357, 30.6667, 104.0667, "Asia/Shanghai"},
		{"Chongqing/重庆", "Chongqing/重庆市", china, "CN", "PPLA", 7457599, 29.5603, 106.5577, "Asia/Shanghai"},
		{"Nanjing/南京", "Jiangsu/江苏", china, "CN", "PPLA", 9314685, 32.0617, 118.7778, "Asia/Shanghai"},
		{"Wuhan/武汉", "Hubei/湖北", china, "CN", "PPLA", 10392693, 30.5833, 114.2667, "Asia/Shanghai"},
		{"Xi’an/西安", "Shaanxi/陕西", china, "CN", "PPLA", 9600000, 34.2583, 108.9286, "Asia/Shanghai"},
		{"Xiamen/厦门", "Fujian/福建", china, "CN", "PPLA2", 4617251, 24.4798, 118.0819, "Asia/Shanghai"},
		{"Tokyo/东京", "Tokyo/东京都", "Japan/日本", "JP", "PPLC", 9733276, 35.6895, 139.6917, "Asia/Tokyo"},
		{"Singapore/新加坡", "", "Singapore/新加坡", "SG", "PPLC", 5638700, 1.2897, 103.8501, "Asia/Singapore"},
		{"Sydney/悉尼", "New South Wales/新南威尔士州", "Australia/澳大利亚", "AU", "PPLA", 5231147, -33.8679, 151.2073, "Australia/Sydney"},
		{"London/伦敦", "Ontario/安大略", "Canada/加拿大", "CA", "PPL", 422324, 42.9834, -81.233, "America/Toronto"},
		{"London/伦敦", "England/英格兰", uk, "GB", "PPLC", 8961989, 51.5085, -0.1257, "Europe/London"},
		{"Glasgow/格拉斯哥", "Scotland/苏格兰", uk, "GB", "PPLA2", 626410, 55.8652, -4.2576, "Europe/London"},
		{"Leeds/利兹", "England/英格兰", uk, "GB", "PPLA2", 516298, 53.7965, -1.5479, "Europe/London"},
		{"Bristol/布里斯托尔", "England/英格兰", uk, "GB", "PPLA2", 479024, 51.4552, -2.5967, "Europe/London"},
		{"York/约克", "England/英格兰", uk, "GB", "PPLA2", 156135, 53.9576, -1.0827, "Europe/London"},
		{"Paris/巴黎", "Texas/德克萨斯州", usa, "US", "PPLA2", 24782, 33.6609, -95.5555, "America/Chicago"},
		{"Paris/巴黎", "Île-de-France/法兰西岛", "France/法国", "FR", "PPLC", 2138551, 48.8534, 2.3488, "Europe/Paris"},
		{"Berlin/柏林", "Berlin/柏林", "Germany/德国", "DE", "PPLC", 3426354, 52.5244, 13.4105, "Europe/Berlin"},
		{"Lisbon/里斯本", "Lisbon/里斯本", "Portugal/葡萄牙", "PT", "PPLC", 517802, 38.7251, -9.1498, "Europe/Lisbon"},
		{"Madrid/马德里", "Madrid/马德里", "Spain/西班牙", "ES", "PPLC", 3255944, 40.4165, -3.7026, "Europe/Madrid"},
		{"Rome/罗马", "Lazio/拉齐奥", "Italy/意大利", "IT", "PPLC", 2318895, 41.8919, 12.5113, "Europe/Rome"},
		{"Oslo/奥斯陆", "Oslo/奥斯陆", "Norway/挪威", "NO", "PPLC", 580000, 59.9127, 10.7461, "Europe/Oslo"},
		{"São Paulo/圣保罗", "São Paulo/圣保罗州", "Brazil/巴西", "BR", "PPLA", 12400232, -23.5475, -46.6361, "America/Sao_Paulo"},
		{"New York/纽约", "New York/纽约州", usa, "US", "PPL", 8804190, 40.7143, -74.006, "America/New_York"},
		{"San Francisco/旧金山", "California/加利福尼亚州", usa, "US", "PPLA2", 864816, 37.7749, -122.4194, "America/Los_Angeles"},
		{"Seattle/西雅图", "Washington/华盛顿州", usa, "US", "PPLA2", 737015, 47.6062, -122.3321, "America/Los_Angeles"},
		{"Portland/波特兰", "Oregon/俄勒冈州", usa, "US", "PPLA2", 652503, 45.5235, -122.6762, "America/Los_Angeles"},
		{"Portland/波特兰", "Maine/缅因州", usa, "US", "PPLA2", 66881, 43.6574, -70.2589, "America/New_York"},
		{"Salem/塞勒姆", "Tamil Nadu/泰米尔纳德邦", "India/印度", "IN", "PPLA2", 917414, 11.6538, 78.1554, "Asia/Kolkata"},
		{"Salem/塞勒姆", "Oregon/俄勒冈州", usa, "US", "PPLA", 175535, 44.9429, -123.0351, "America/Los_Angeles"},
		{"Springfield/斯普林菲尔德", "Missouri/密苏里州", usa, "US", "PPLA2", 170188, 37.2153, -93.2982, "America/Chicago"},
		{"Springfield/斯普林菲尔德", "Massachusetts/马萨诸塞州", usa, "US", "PPLA2", 154341, 42.1015, -72.5898, "America/New_York"},
		{"Springfield/斯普林菲尔德", "Illinois/伊利诺伊州", usa, "US", "PPLA", 114394, 39.8017, -89.6437, "America/Chicago"},
	}
}

// in picks one language's form from "English/中文".
func in(language, names string) string {
	english, chinese, _ := strings.Cut(names, "/")
	if language == "zh" {
		return chinese
	}
	return english
}
