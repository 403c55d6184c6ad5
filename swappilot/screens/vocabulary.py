"""What games' words mean, in English and Chinese: prices, outcomes, and the labels of numbers."""

import re
import unicodedata
from enum import Enum, auto

from swappilot.profiles import Ending


def _any_of(english: str, chinese: str = "") -> re.Pattern[str]:
    """English ones match whole words. OCR drops spaces at will, so a `_` stands for one that may be there."""
    words = "|".join(english.split()).replace("_", r"\W*")
    return re.compile("|".join([rf"(?<![a-z])(?:{words})(?![a-z])", *chinese.split()]))


NUMBER = re.compile(r"\d+(?:[,.:]\d+)*")

_PURCHASE = _any_of(
    r"buy\w* bought purchas\w* pay\w* paid spend\w* spent cost\w* price[ds]? fees? charg\w* bill(?:ed|ing)? "
    r"subscri\w* check_out order top_up recharge redeem usd rmb cny eur gbp dollars? cents? yuan euros?",
    r"[$¥€£₩₽₹] [购購买買售价價费費付扣] 充值 首充 儲值 订阅 訂閱 "
    r"开通 開通 兑换 兌換 消耗 花\s*[\d一两二三四五六十] "
    r"[\d一两二三四五六七八九十百]\s*[元块圆]",
)
_CURRENCY = _any_of(
    r"coins? gems? gold diamonds? crystals? rub(?:y|ies) tokens? credits? bucks cash bars? tickets? bells?",
    "[币幣钻鑽券] 元宝 元寶 宝石 寶石 金条 金條 金豆 水晶 铃铛 鈴鐺 门票",
)
# Not a price, but what is said where something is sold or used up.
_SALESMANSHIP = _any_of(
    r"shop store offers? deals? sale discount\w* off bundle "
    r"pack pass premium vip trial renew\w* weekly monthly "
    r"unlock\w* upgrade refill revive extra more double us(?:e|es|ed|ing) need\w* requires? required takes? "
    r"deduct\w* consum\w* trade exchange entry only ads? "
    r"advert\w* videos? watch share invite install download "
    r"delete erase reset account wallet card agree confirm sure boosters? not_enough free for_\d+ "
    r"\+_\d+_(?:moves?|s|seconds?|li(?:fe|ves))",
    "商[店城] 礼包 禮包 [特优優]惠 折 限时 限時 会员 會員 月卡 "
    "[续續][命费費订訂期] 复活 復活 解锁 解鎖 升级 补[充满] 加倍 双倍 "
    r"使用 [需仅僅耗抵换換] 用\s*\d 不足 广告 廣告 视频 分享 邀请 下载 "
    r"安装 删除 重置 账[号户] 余额 同意 确认 是否 免[费費] "
    r"\+\s*\d+\s*[步秒]",
)
_FREE = _any_of("free no_cost no_charge", "免[费費] [无無不]需?(?:[花付][费費]|消耗)")
_HOLDING = _any_of(
    r"earn\w* rewards? won bonus receiv\w* collect\w* claim\w* prize balance you_(?:have|got) owned ^\+_\d+",
    "获得 獲得 奖励 獎勵 领取 領取 持有 拥有 擁有 余额",
)
_LEVEL = re.compile(
    r"(?:level|stage|round|chapter|episode|day|lv|关卡|關卡)\W*\d+(?:-\d+)?"
    r"|第\s*\d+(?:-\d+)?\s*[关關局轮章天]"
)
_SCORE = _any_of("score points? pts", r"得分 分数 分數 [积積总總]分 成[绩績] \d\s*分(?![钟鐘])")
_OTHER_SCORE = _any_of(
    r"best high\w* top record target goal bonus next previous last needed",
    "最[高佳] [纪记紀記][录錄] 目[标標] 历史 歷史 奖励 还差 条件 上[局次]",
)
_TALLY = _any_of(
    r"best record rank stars? time moves? combos? xp li(?:fe|ves) hearts? left \d+(?:st|nd|rd|th|s) \d+:\d\d",
    r"最[高佳] 排名 [星步秒] 用时 时间 時間 连击 連擊 经验 体力 爱心 生命 第\s*\d+\s*名 %",
)
_LOSS = _any_of(
    r"fail\w* lost you_lose defeat(?:ed)? game_over out_of_moves no_(?:more_)?moves so_close "
    r"not_(?:complete|clear|pass|reach)\w* did_n_[o]?t better_luck",
    "失[败敗] [输輸]了 [游遊][戏戲][结結]束 步[数數]已?(?:用[完尽光]|耗尽|不足) 没有步数 "
    "[未没]能?有?(?:通过|过关|通关|完成|达成) 差一点 很?遗憾",
)
_WIN = _any_of(
    r"won wins? winner "
    r"victory complete[d]? (?:level|stage)_\d*_(?:clear|cleared|complete|completed|passed|up) "
    r"^cleared! ^clear! success\w* congrat\w* well_done you_did_it",
    "[过過通][关關] [胜勝]利 [获獲][胜勝] [赢贏]了 成功 完成 恭喜",
)
_END = _any_of("time_s?_(?:is_)?(?:up|over|out) out_of_time results?", "[时時][间間]到 [结結][束算]")
_SHUFFLE = _any_of(r"(?:re)?shuffling", "重排 重新排列 洗牌中")
_ONWARD = _any_of(
    "next continue play start again retry replay go ok(?:ay)? skip",
    "下一 [继繼][续續] [开開]始 再[来來试試玩] 重[试試玩] [确確]定 跳[过過]",
)
_TASK = _any_of(
    "collect clear reach break bring match remove goal target moves", "收集 [清消]除 获得 达到 掉落 目标 步数"
)
_ATTEMPTS = _any_of("li(?:fe|ves) hearts? left tries", "体力 爱心 生命 [次秒]")
_DISMISSAL = _any_of("skip close cancel later not_now no_thanks", "跳[过過] [关關][闭閉] 取消 稍后 以后再说")


class Label(Enum):
    """What the words beside a counter call it."""

    SCORE = auto()
    MOVES = auto()
    TIME = auto()
    GOAL = auto()  # Or gems and the like, which a level may ask for.
    GROUND = auto()  # Jelly and the like, which lies under the pieces.
    OTHER = auto()  # A record, a level's number, a combo.


_LABELS = (  # The first that fits: a "best score" is no score, and a "level score" is one.
    (Label.GOAL, _any_of("targets? goals? needed", "目[标標] 还差 条件")),
    (Label.OTHER, _OTHER_SCORE),
    (Label.OTHER, _any_of("hi possible available made used combos? chain", "连击 連擊 已用")),
    (Label.TIME, _any_of(r"timer? sec(?:ond)?s? \d+_s", "[时時][间間] [计計][时時] 秒")),
    (Label.MOVES, _any_of("moves? turns? swaps? steps?", "步 移[动動] 回合 剩[余餘]次[数數]")),
    (Label.SCORE, _SCORE),
    (Label.SCORE, re.compile("^分$")),
    (Label.GOAL, _CURRENCY),
    (
        Label.OTHER,
        _any_of("level lvl? stage round rank xp li(?:fe|ves) hearts?", "[关關] 等[级級] 排名 体力 生命"),
    ),
    (Label.GROUND, _any_of("jell(?:y|ies) ice dirt grass moss", "果[冻凍] 冰[块塊层層] 雪[块塊] 草[地坪]")),
)


def plain(words: str) -> str:
    return unicodedata.normalize("NFKC", words).casefold()


def letters(words: str) -> str:
    """What is left with no numbers, spaces, accents or punctuation. OCR takes I for l, and × for x."""
    unaccented = unicodedata.normalize("NFKD", plain(words))
    return re.sub(r"x(?=\s*\d)|[\W\d_]", "", unaccented).replace("i", "l")


def numbers(words: str) -> list[str]:
    return [re.sub(r"\D", "", each) for each in NUMBER.findall(plain(words))]


def without_level(words: str) -> str:
    return _LEVEL.sub(" level ", plain(words))


def names_a_level(words: str) -> bool:
    return bool(_LEVEL.search(plain(words)))


def names_a_purchase(words: str) -> bool:
    return bool(_PURCHASE.search(_FREE.sub("", plain(words))))


def names_a_price(words: str) -> bool:
    """A currency is one unless it is said to be gained or held."""
    return names_a_purchase(words) or (bool(_CURRENCY.search(plain(words))) and not names_a_holding(words))


def names_a_holding(words: str) -> bool:
    return bool(_HOLDING.search(plain(words)))


def sells(words: str) -> bool:
    return any(each.search(plain(words)) for each in (_PURCHASE, _SALESMANSHIP))


def hints_at_a_cost(words: str) -> bool:
    return sells(words) or bool(_CURRENCY.search(plain(words)))


def says_free(words: str) -> bool:
    return bool(_FREE.search(plain(words)))


def names_a_score(words: str) -> bool:
    """This round's, and not a record or a target."""
    return bool(_SCORE.search(plain(words))) and not names_another_score(words)


def names_another_score(words: str) -> bool:
    return bool(_OTHER_SCORE.search(plain(words)))


def label_in(words: str) -> Label | None:
    return next((label for label, pattern in _LABELS if pattern.search(plain(words))), None)


def names_a_tally(words: str) -> bool:
    """Something that differs from round to round."""
    return any(each.search(plain(words)) for each in (_SCORE, _TALLY, _LEVEL, _HOLDING))


def ending_in(words: str) -> Ending | None:
    """A loss is often worded as a win that was missed, so it is looked for first."""
    return Ending.LOST if _LOSS.search(plain(words)) else Ending.WON if _WIN.search(plain(words)) else None


def ends_a_round(words: str) -> bool:
    """A timed round ends with no winner."""
    return bool(ending_in(words) or _END.search(plain(words)))


def sets_a_task(words: str) -> bool:
    return bool(_TASK.search(plain(words)))


def names_a_result(words: str) -> bool:
    """A tally that no game takes as payment, as some do stars and lives."""
    is_a_clock = re.search(r"\d:\d\d", plain(words))
    return bool(is_a_clock) or any(
        each.search(plain(words)) for each in (_SCORE, _OTHER_SCORE, _LEVEL, _HOLDING)
    )


def says_shuffling(words: str) -> bool:
    return bool(_SHUFFLE.search(plain(words)))


def leads_on(words: str) -> bool:
    return bool(_ONWARD.search(plain(words)))


def explains_a_number(words: str) -> bool:
    """On a button: as something gained, or as the life that every round takes."""
    return names_a_holding(words) or bool(_ATTEMPTS.search(plain(words)))


def dismisses(words: str) -> bool:
    return bool(_DISMISSAL.fullmatch(re.sub(r"^\W+|\W+$", "", plain(words))))
