"""What the voice says during a game."""

# For the voice alone: eSpeak says "si", "diz" and an English "joker" for these.
RESPELLINGS: tuple[dict[str, str], ...] = ({}, {"six": "sisse", "dix": "disse", "joker": "jokère"})

NUMBER_WORDS = (
    "one two three four five six seven eight nine ten eleven twelve",
    "un deux trois quatre cinq six sept huit neuf dix onze douze",
)

SPOKEN = {
    "player": ("Player {number}", "Joueur {number}"),
    "a_number": ("a {number}", "un {number}"),
    "a_one": ("a {number}", "le {number}"),
    "an_eight_or_eleven": ("an {number}", "un {number}"),
    "a_wild": ("a wild card", "un joker"),
    "a_card": ("a card", "une carte"),
    "skip_bo": ("Skip-Bo", "Skip-Bo"),
    "pair": ("{first} and {second}", "{first} et {second}"),
    "starts": ("{name} starts.", "{name} commence."),
    "take_back": ("{name}, take back {card}.", "{name}, reprends {card}."),
    "put_back": ("{name}, put {card} back.", "{name}, remets {card}."),
    "your_number": ("your {number}", "ton {number}"),
    "your_card": ("your card", "ta carte"),
    "the_card": ("the card", "la carte"),
    "or_a_wild": ("{due} or a Skip-Bo", "{due} ou un Skip-Bo"),
    "why_bad_start": ("Lay {needed}.", "Il faut {needed}."),
    "why_wrong_number": ("It needs {due}.", "Il faut {due}."),
    "why_stock_discarded": ("No discarding the stock.", "On ne défausse pas son stock."),
    "why_discard_moved": ("Discards stay put.", "Une défausse ne bouge pas."),
    "why_out_of_turn": ("{other}'s turn.", "C'est à {other} de jouer."),
    "why_foreign_pile": ("{other}'s pile.", "Cette pile est à {other}."),
    "why_buried_card": ("Top cards only.", "On joue la carte du dessus."),
    "why_fifth_build": ("Four piles at most.", "Quatre séries, pas plus."),
    "why_fifth_discard": ("Four piles at most.", "Quatre piles, pas plus."),
    "why_second_discard": ("You already discarded.", "Tu as déjà défaussé."),
    "forgot_discard": (
        "{other}, discard first. {name}, take back {yours}.",
        "{other}, défausse d'abord. {name}, reprends {yours}.",
    ),
    "ask_discard": (
        "{other}, did you discard? If not, {name}, take back {yours}.",
        "{other}, tu as défaussé ? Sinon, {name}, reprends {yours}.",
    ),
    "ask_second_discard": (
        "{name}, one discard only. If that makes two, take back {yours}.",
        "{name}, une seule défausse. Si ça fait deux, reprends {yours}.",
    ),
    "ask_lent": (
        "{name}, it is {other}'s turn. If you played for yourself, take back {yours}.",
        "{name}, c'est à {other} de jouer. Si tu as joué pour toi, reprends {yours}.",
    ),
    "ask_run": (
        "{name}, it needs {needed}. If there is none under {yours}, take it back.",
        "{name}, il faut {needed}. S'il n'y en a pas dessous, reprends {yours}.",
    ),
    "ask_counts": (
        "For the score, I need the cards left in these stocks: {names}.",
        "Pour le score, il me faut le nombre de cartes de ces stocks : {names}.",
    ),
    "ask_stock": (
        "{name}, is your stock finished? If not, put it back on the table.",
        "{name}, ton stock est fini ? Sinon, remets-le sur la table.",
    ),
    "ask_buried": (
        "{name}, top cards only. If {yours} was under another card, put it back.",
        "{name}, on joue la carte du dessus. Si tu as pris dessous, remets {yours}.",
    ),
    "ask_card": (
        "{name}, careful. {why} If it is a mistake, take back {yours}.",
        "{name}, attention. {why} Si c'est une erreur, reprends {yours}.",
    ),
    "cleared": ("Thank you. Play on, {name}.", "Merci. À toi, {name}."),
    "draw": (
        "{name}, remember to draw up to five cards.",
        "{name}, pense à piocher pour avoir cinq cartes.",
    ),
    "extra_draw": (
        "{name}, draw again only when your hand is empty.",
        "{name}, tu ne repioches que si ta main est vide.",
    ),
    "turn_stock": (
        "{name}, turn up the top card of your stock.",
        "{name}, retourne la carte du dessus de ton stock.",
    ),
    "play_stock": ("{name}, look at your stock!", "{name}, regarde ton stock !"),
    "finished_pile": (
        "That building pile is finished. You can put it aside.",
        "Cette série est finie. Vous pouvez la mettre de côté.",
    ),
    "kept_card": (
        "{name}, if you took {card} from a pile, put it back.",
        "{name}, si tu as pris {card} sur une pile, remets cette carte à sa place.",
    ),
    "covered_stock": (
        "{name}, a card has been laid on your stock. Take it off, please.",
        "{name}, une carte a été posée sur ton stock. Enlève-la, s'il te plaît.",
    ),
    "covered_draw_pile": (
        "A card lies face up on the draw pile. Take it off, please.",
        "Il y a une carte face visible sur la pioche. Enlevez-la, s'il vous plaît.",
    ),
    "wins": ("{name} wins the game. Well done!", "{name} gagne la partie. Bravo !"),
    "win": ("{name} win the game. Well done!", "{name} gagnent la partie. Bravo !"),
    "cannot_see": ("I cannot see the table.", "Je ne vois pas la table."),
    "can_see": ("I can see the table now.", "Je vois la table, maintenant."),
    "no_stocks": (
        "I am waiting to see every player's stock, with its top card face up.",
        "J'attends de voir le stock de chaque joueur, avec sa première carte retournée.",
    ),
    "going_quiet": (
        "I seem to be getting it wrong, so I will keep quiet for a while.",
        "Je crois que je me trompe, alors je me tais un moment.",
    ),
    "taken_up": (
        "I am following the game. Play on, {name}.",
        "Je reprends la partie. À toi, {name}.",
    ),
    "table_moved_on": (
        "I am following the game again. Some cards have changed, so check the turn and the stocks.",
        "Je reprends la partie. Des cartes ont changé : vérifiez le tour et les stocks.",
    ),
    "other_table": (
        "The cards on the table are not those of the saved game.",
        "Les cartes sur la table ne sont pas celles de la partie enregistrée.",
    ),
    "overruled": (
        "Sorry, my mistake. Play on, {name}.",
        "Pardon, je me suis trompé. À toi, {name}.",
    ),
    "noted": ("Noted.", "C'est noté."),
    "undone": ("Undone.", "C'est annulé."),
    "joined": (
        "I have joined the game. If I show a wrong stock, tap the real one. Play on, {name}.",
        "Je rejoins la partie. Si je me trompe de stock, touchez le vrai. À toi, {name}.",
    ),
    "found_under_way": (
        "This game has already begun, and I am following it. "
        "For the score, give each stock's count on the page.",
        "La partie a déjà commencé : je la prends en route. "
        "Pour les points, indiquez sur la page le nombre de cartes de chaque stock.",
    ),
    "win_withdrawn": (
        "Sorry, the game is not over. Play on.",
        "Pardon, la partie n'est pas finie. Continuez.",
    ),
    "lost": (
        "I have lost track of the game. Play on, and I will catch up.",
        "J'ai perdu le fil de la partie. Continuez, je vais vous rattraper.",
    ),
    "found_again": ("I am following the game again.", "J'ai retrouvé le fil de la partie."),
    "few_frames": (
        "I get too few pictures to be sure, so I will only ask questions.",
        "Je reçois trop peu d'images pour être sûr, alors je ne ferai que poser des questions.",
    ),
    "your_turn": ("Your turn, {name}.", "À toi, {name}."),
    "read_stock": ("Stock: {card}.", "Stock : {card}."),
    "read_from_stock": ("{card} from the stock.", "{card} du stock."),
    "read_wild": ("Skip-Bo as {number}", "Skip-Bo pour le {number}"),
    "read_discard": ("Discard {card}.", "Défausse {card}."),
    "one_card_left": ("{name} has one card left!", "Plus qu'une carte pour {name} !"),
    "scores": ("That is {points} points.", "Cela fait {points} points."),
    "has_points": ("{name}: {points} points.", "{name} : {points} points."),
    "games_won": ("Games won: {tally}.", "Parties gagnées : {tally}."),
    "wins_match": ("{name} wins the match!", "{name} gagne le match !"),
    "win_match": ("{name} win the match!", "{name} gagnent le match !"),
    "new_deal": ("A new deal. Have a good game!", "Nouvelle donne. Bonne partie !"),
    "unfinished_on_table": (
        "This looks like the unfinished game. You can take it up on the page.",
        "Je reconnais la partie interrompue. Vous pouvez la reprendre sur la page.",
    ),
    "no_partners": (
        "Partners need four or six players, so everyone plays alone.",
        "Il faut quatre joueurs ou bien six, pour jouer en équipes. Chacun joue pour soi.",
    ),
}
