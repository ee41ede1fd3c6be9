"""The page's labels for the big view, My cards, the voice, the help and the notices."""

SCREENS = {
    "page_board": ("Big view", "En grand"),
    "page_on": ("on {card}", "sur {card}"),
    "page_here": ("here!", "ici !"),
    "page_which_pile": ("Correct a pile", "Corriger une pile"),
    "page_middle": ("In the middle", "Au milieu"),
    "page_hidden_card": ("hidden", "cachée"),
    "page_one_left": ("last card!", "la dernière !"),
    "page_one_game_won": ("1 game won", "1 partie gagnée"),
    "page_games_won": ("{wins} games won", "{wins} parties gagnées"),
    "page_space": ("Space", "Espace"),
    "page_repeat": ("Repeat", "Répéter"),
    "page_talk_what": ("Announce", "Annoncer"),
    "page_speed": ("Speed", "Vitesse"),
    "page_volume": ("Volume", "Volume"),
    "page_try_voice": ("Test the voice", "Tester la voix"),
    "page_sound_here": ("Play the sound on this screen", "Mettre le son sur cet écran"),
    "page_sound_here_help": (
        "The computer then keeps quiet, unless this screen goes to sleep.",
        "L'ordinateur se tait alors, sauf si cet écran se met en veille.",
    ),
    "page_no_voice": (
        "The referee was started without its voice.",
        "L'arbitre est lancé sans voix.",
    ),
    "page_house_rules": ("House rules", "Règles de la maison"),
    "page_help_each": ("Help for each player", "De l'aide pour chacun"),
    "page_beginners": ("Beginner", "Débute"),
    "page_tips": ("Tips", "Coup de pouce"),
    "page_read_to": ("Read aloud", "Lecture"),
    "page_help_explained": (
        "A beginner is talked through their first turn, and lays one card at a time. "
        "A tip says when the stock card can be played. "
        "Read aloud tells a player who sees poorly what they can play.",
        "Qui débute est guidé pendant son premier tour, et pose une carte à la fois. "
        "Le coup de pouce prévient quand la carte du stock peut se jouer. "
        "La lecture dit à qui voit mal ce qu'il peut jouer.",
    ),
    "page_draw_reminder": ("Remind us when to draw", "Nous rappeler quand piocher"),
    "page_to_500": ("Play to 500 points", "Jouer en 500 points"),
    "page_allow": ("Fouls that we let pass", "Fautes qu'on laisse passer"),
    "page_allow_out_of_turn": ("Playing out of turn", "Jouer hors de son tour"),
    "page_allow_foreign_pile": ("Using another player's pile", "Utiliser la pile d'un autre"),
    "page_allow_stock_discarded": ("Discarding the stock card", "Défausser la carte du stock"),
    "page_allow_discard_moved": ("Moving a discard", "Déplacer une défausse"),
    "page_allow_buried_card": ("Playing a covered discard", "Jouer une défausse recouverte"),
    "page_allow_fifth_build": ("A fifth building pile", "Une cinquième série"),
    "page_allow_fifth_discard": ("A fifth discard pile", "Une cinquième pile de défausse"),
    "page_allow_bad_start": ("Starting a pile without a 1", "Ouvrir une série sans le 1"),
    "page_allow_wrong_number": ("Building the wrong number", "Poser le mauvais numéro"),
    "page_use_a_phone": ("Film with a phone", "Filmer avec un téléphone"),
    "page_fixing": ("Where to put the phone", "Où mettre le téléphone"),
    "page_fixing_height": (
        "Sideways, above the table: about 80 cm for two players, 110 cm for three or four, "
        "and 130 cm for five or six.",
        "À l'horizontale, au-dessus de la table : environ 80 cm à deux, 110 cm à trois ou quatre, "
        "et 130 cm à cinq ou six.",
    ),
    "page_fixing_broom": (
        "Tie a broom upright to a chair. Strap the phone to its handle with two elastic bands, "
        "over a folded sock that tilts it down.",
        "Attachez un balai debout à une chaise. Fixez le téléphone au manche avec deux "
        "élastiques, sur une chaussette pliée qui l'incline vers le bas.",
    ),
    "page_fixing_boxes": (
        "Or stand a pile of boxes at each end of the table, with a board across them. Lay the "
        "phone on the board with its lens over the edge, and tape it down.",
        "Ou empilez des cartons à chaque bout de la table, avec une planche en travers. Posez le "
        "téléphone sur la planche, l'objectif dans le vide, et scotchez-le.",
    ),
    "page_practise": ("30-second practice", "Essai de 30 secondes"),
    "page_again": ("Try again", "Recommencer"),
    "page_what_to_play": ("What can I play?", "Je peux jouer quoi ?"),
    "page_mine": ("My cards", "Mes cartes"),
    "page_whose_cards": ("Whose screen is this?", "À qui est cet écran ?"),
    "page_my_stock": ("My stock", "Mon stock"),
    "page_my_discards": ("My discards", "Mes défausses"),
    "page_read_mine": ("Read my cards", "Lire mes cartes"),
    "page_stock_is_finished": ("It is finished", "Il est fini"),
    "page_stock_is_not": ("Some cards are left", "Il reste des cartes"),
    "page_quiet": (
        "I seemed to be getting it wrong, so I am calling no fouls for now.",
        "Je crois que je me trompais, alors je ne signale plus les fautes pour l'instant.",
    ),
    "page_speak_up": ("Call them again", "Les signaler de nouveau"),
    "page_touch_for_sound": (
        "Touch this screen once, or it cannot play the sound.",
        "Touchez cet écran une fois, sinon il ne peut pas jouer le son.",
    ),
    "page_touch_to_stay_awake": (
        "Touch this screen once, or it will fall asleep.",
        "Touchez cet écran une fois, sinon il va se mettre en veille.",
    ),
    "page_may_sleep": (
        "I cannot keep this screen on. Turn battery saving off, "
        "or set the screen's automatic lock to Never.",
        "Je ne peux pas garder cet écran allumé. Coupez l'économie d'énergie, "
        "ou réglez le verrouillage automatique sur Jamais.",
    ),
    "page_phone_awaited": ("No phone is filming.", "Aucun téléphone ne filme."),
}
