"""What columns tend to be called, in English and Chinese. A name only adds to the evidence of the values."""

import re
from dataclasses import dataclass

from regreport.reading.names import words_of

# They say how something is counted, and not what it is.
_FILLERS = {"n", "no", "nr", "num", "number", "of", "the", "total", "tot", "#", "id", "code", "in", "at"}


@dataclass(frozen=True)
class Names:
    # A pattern for a whole word, and one for any part of a Chinese name.
    english: str
    chinese: str

    def occur_in(self, name: str) -> bool:
        return any(re.fullmatch(self.english, word) for word in words_of(name)) or bool(re.search(self.chinese, name))

    def are_all_of(self, name: str) -> bool:
        """Whether the name says nothing else: `n_patients` does not, but `patients_per_bed` does."""
        words = [word for word in words_of(name) if not word.isdigit()]
        telling = [word for word in words if word not in _FILLERS] or words
        return bool(telling) and all(
            re.fullmatch(f"{self.english}|.{{0,2}}(?:{self.chinese})", word) for word in telling
        )


def telling_words(name: str) -> list[str]:
    return [word for word in words_of(name) if word not in _FILLERS]


FREQUENCY = Names(
    r"freq|frequency|fr?|counts?|cnt|n|number|cases|weights?|wt|people|persons", "频数|频次|人数|例数|数量|个数"
)
TRIALS = Names(
    r"n|m|number|total|tot|n?trials?|size|tested|treated|exposed|examined|attempts?|sampled?|denominator|ntotal|cases"
    r"|inspected|checked|screened|surveyed|interviewed|assayed|inoculated|sown|planted",
    "总数|总人数|试验数|试验次数|样本量|受试数|检测数",
)
TOTAL = Names(r"total|tot|sum|all|overall", "合计|总计|总数|总和")
DIFFERENCE = Names(r"net|diff(erence)?|margin|change|gain|range|delta", "净|差|变化|增量")
EXPOSURE = Names(
    r"pop|popn|popul|population|inhabitants|residents|exposure|expos|expo|py|pyrs?|pyears?|personyears|person|risk|atrisk"
    r"|(policy)?holders|policies|insured|effort|expected|offset",
    "人口|人年|暴露|保单数|观察时间",
)
# These measure a size too, but as often stand for a feature.
EXTENT = Names(
    r"n|total|size|time|years?|months?|weeks?|days?|hours?|minutes?|duration|service|\w*area|length|met(er|re)s|kms?|miles(tot)?"
    r"|distance|volume|traffic|visits|patients|users|employees|students|enrol+ment|impressions|births|risk|person|follow|up",
    "面积|里程|时长|时间|总数|人数",
)
COUNT = Names(
    r"counts?|cnt|n|num|number|n?cases|n?deaths|events|incidents|accidents|claims|visits|admissions|defects|errors|calls",
    "次数|个数|人数|例数|件数|病例|死亡数",
)
SHARE = Names(r"%|percent(age|ile)?|pct|perc|share|prop(ortion)?|fraction", "%|百分|比例|占比|率")
# Successes and failures, in either order.
OPPOSITES = (
    (Names(r"n?cases?", "病例"), Names(r"n?controls?", "对照")),
    (
        Names(r"n?success(es)?|n?pass(ed|es)?|hits?|correct|right", "成功|合格"),
        Names(r"n?fail(ed|ures?|s)?|miss(es|ed)?|incorrect|wrong", "失败|不合格"),
    ),
    (
        Names(r"n?dead|n?deaths?|died|killed", "死亡"),
        Names(r"n?alive|n?surviv(ed|ors?|ing)|lived?|living", "存活|生存"),
    ),
    (Names(r"n?yes", "是"), Names(r"n?no", "否")),
    (Names(r"n?pos(itives?)?", "阳性"), Names(r"n?neg(atives?)?", "阴性")),
    (Names(r"wins?|won", "胜"), Names(r"loss(es)?|lost", "负")),
    (Names(r"admit(ted)?|accept(ed)?", "录取"), Names(r"reject(ed)?", "拒绝")),
    (
        Names(r"present|with|diseased|sick|ill|infected|affected|agree|for", "患病"),
        Names(r"absent|without|healthy|well|disagree|against", "健康"),
    ),
)
UNIT = Names(
    r"subj(ect)?|patient|participant|person|individual|respondent|child|student|pupil|worker|household|family|litter"
    r"|animal|rat|mouse|chick|cow|dog|pig|herd|plant|tree|firm|company|bank|store|school|class(room)?|hospital|clinic"
    r"|cent(er|re)|state|country|county|city|province|village|town|municipality|nation|unit|cluster|brood|nest|stratum|pair|id|nr|machine|player|driver"
    r"|plot|cage|tank|tray|pot|flask|prof(essor)?|teacher|instructor|physician|surgeon|rater|interviewer|mare|horse|sire|farm|station",
    "编号|受试者|患者|个体|企业|公司|省份|城市|国家|学校|医院",
)
CODE = Names(
    r"race|ethnicity|ethnic|origin|region|district|zone|area.?code|block|batch|lot|rep|replicate|run|expt|experiment|plot|site|location|lab"
    r"|group|grp|arm|treatment|trt|treat|diet|drug|method|condition|type|kind|category|cat|variety|species|breed|strain"
    r"|colou?r|brand|product|make|operator|department|dept|industry|sector|occupation|religion|marital|party|season|ward",
    "类型|类别|种类|地区|区域|组别|分组|区组|品种|民族|行业|职业|代码",
)
# Under these names even many different numbers are codes, as they are not under `species` or `lot`.
PLACE_OR_KIND = Names(
    r"region|district|zone|tract|location|industry|sector|occupation|census|type|category", "地区|行业|职业|类型|类别"
)
OCCASION = Names(
    r"t|time|years?|yr|months?|weeks?|days?|hours?|minutes?|date|period|wave|visit|occasion|session|trial|quarter|age|round",
    "时间|年份|年度|月份|日期|期数|年龄",
)
MEASURE = Names(
    r"x|dose|dosage|temp|temperature|conc|concentration|level|load|speed|pressure|size|weight|length|depth|price|rate|score",
    "剂量|温度|浓度|速度|压力|价格",
)
TREATMENT = Names(r"treatment|trt|variety|cultivar|genotype", "品种")
BLOCK = Names(r"block|batch|rep|replicate|run", "区组|批次")
DURATION = Names(
    r"t|[sfr]?times?|futime|survtime|surv|survival|days|weeks?|months|years|duration|dur|durat|spell|tenure|lifetime|followup"
    r"|fu|os|pfs|dfs|rfs|rfstime|tte|length",
    "生存时间|生存期|随访时间|持续时间|时间",
)
FOLLOW_UP = Names(r"[sfr]?times?|futime|surv(ival|time)?|follow(up)?|fu|os|pfs|dfs|rfs|tte", "生存|随访")
# Death ends a stay in hospital, and leaves none of it unseen.
STAY = Names(r"stay|los", "住院")
CENSORING_FLAG = Names(r"cens|censor(ed|ing|s)?|uncens|events?|fustat|delta", "删失|截尾|结局事件")
EVENT_FLAG = Names(
    r"status|stat|dead|death|died|relapsed?|recur(red|rence)?|arrest(ed)?|fail(ed|ure)?|churn(ed)?|observed",
    "状态|死亡|复发|结局",
)
EARLIER = Names(
    r"lag(ged)?|l|prev(ious)?|base(line)?|pre|prior|initial|init|start|before|last|past|min|0", "上期|上年|基线|初始"
)
# Of levels, and not of columns.
OUTCOME = Names(
    r"yes|true|dead|died|death|deceased|alive|living|cens(ored)?|event|failed|relapsed?", "是|死亡|存活|删失"
)
CONTROL = Names(
    r"controls?|cont|ctr?l|placebo|sham|none|never|no|untreated|unexposed|usual|standard|care|baseline|before|pre",
    "对照|对照组|安慰剂|之前|干预前|基线",
)
PERIOD = Names(
    r"pre|post|before|after|baseline|period|time|year|quarter|month|week|wave|phase", "之前|之后|前后|时期|年份"
)
