"""Moves, notes and warnings, as the terminal shows them."""

SHOWN = {
    "wild": ("wild", "joker"),
    "back": ("back", "dos"),
    "from_hand": ("from the hand", "de sa main"),
    "from_stock": ("from the stock", "du stock"),
    "from_discard": ("from discard pile {pile}", "de la pile de défausse {pile}"),
    "lent": ("{source} ({other}'s)", "{source} (chez {other})"),
    "plays": (
        "{name} plays {card} {source} on building pile {pile}.",
        "{name} joue {card} {source} sur la série {pile}.",
    ),
    "discards": ("{name} discards {card}.", "{name} défausse {card}."),
    "passes": ("{name}'s turn is over.", "{name} a fini son tour."),
    "reveals": ("{name}'s stock shows {card}.", "{name} retourne {card} sur son stock."),
    "stock_empty": ("{name}'s stock is empty.", "{name} a vidé son stock."),
    "restated": (
        "The table is brought up to date: {name} to play.",
        "La table est mise à jour : c'est {name} qui joue.",
    ),
    "corrected": ("Correction: {text}", "Correction : {text}"),
    "withdrawn": ("Withdrawn: {text}", "Annulé : {text}"),
    "table": (
        "{players} players, {stock} cards in each stock.",
        "{players} joueurs, {stock} cartes par stock.",
    ),
    "table_uneven": (
        "{players} players. Cards in the stocks: {stock}.",
        "{players} joueurs. Cartes dans les stocks : {stock}.",
    ),
    "watching": (
        "Watching the table. Press Ctrl-C to stop.",
        "Je regarde la table. Ctrl-C pour arrêter.",
    ),
    "demo_intro": (
        "A short game, drawn by the computer and refereed from its pictures alone.",
        "Une courte partie, dessinée par l'ordinateur et arbitrée d'après ses seules images.",
    ),
    "no_winner": ("Stopped before anyone won.", "Arrêt avant la fin de la partie."),
    "nothing_seen": ("No game was seen.", "Aucune partie n'a été vue."),
    "small_picture": (
        "The camera gives {width}x{height} rather than 1920x1080, so keep it close to the cards.",
        "La caméra donne du {width}x{height} et non du 1920x1080 : gardez-la près des cartes.",
    ),
    "small_cards": (
        "The cards are only {length} pixels long, and I need {needed}: bring the camera closer.",
        "Les cartes ne font que {length} pixels de long, il en faut {needed} : "
        "rapprochez la caméra.",
    ),
    "camera_lost": (
        "The camera has stopped. Check its cable or its Wi-Fi: I keep the game and keep trying.",
        "La caméra s'est arrêtée. Vérifiez son câble ou son Wi-Fi : "
        "je garde la partie et je réessaie.",
    ),
    "events_lost": (
        "{problem} The game goes on without its record.",
        "{problem} La partie continue sans être enregistrée.",
    ),
    "no_speech": (
        "No speech engine works here, so I go on in text. "
        "On Debian or Ubuntu, install it with: sudo apt install espeak-ng alsa-utils",
        "Aucune synthèse vocale ne fonctionne ici : je continue par écrit. "
        "Sous Debian ou Ubuntu, installez-la avec : sudo apt install espeak-ng alsa-utils",
    ),
    "no_speech_windows": (
        "No speech engine works here, so I go on in text. "
        "Try a voice, or add one, in Settings > Time & language > Speech.",
        "Aucune synthèse vocale ne fonctionne ici : je continue par écrit. "
        "Essayez une voix, ou ajoutez-en une, dans Paramètres > Heure et langue > Voix.",
    ),
    "no_speech_macos": (
        "No speech engine works here, so I go on in text. "
        "Try a voice, or add one, in System Settings > Accessibility > Spoken Content.",
        "Aucune synthèse vocale ne fonctionne ici : je continue par écrit. Essayez une voix, "
        "ou ajoutez-en une, dans Réglages Système > Accessibilité > Contenu énoncé.",
    ),
    "no_sound": (
        "No sound came out, but I keep trying. Check the loudspeaker, "
        "and on Debian or Ubuntu run: sudo apt install alsa-utils",
        "Aucun son n'est sorti, mais je réessaie. Vérifiez le haut-parleur, "
        "et sous Debian ou Ubuntu lancez : sudo apt install alsa-utils",
    ),
    "no_sound_output": (
        "No sound came out, but I keep trying. Check the loudspeaker, "
        "and the output that is chosen in the system's sound settings.",
        "Aucun son n'est sorti, mais je réessaie. Vérifiez le haut-parleur, "
        "et la sortie choisie dans les réglages du son.",
    ),
    "screen_needs_touch": (
        "No sound came out: touch the screen that plays it, once.",
        "Aucun son n'est sorti : touchez une fois l'écran qui doit le jouer.",
    ),
    "phone_may_sleep": (
        "The phone that films may fall asleep. Turn its battery saving off, "
        "or set its automatic lock to Never.",
        "Le téléphone qui filme risque de se mettre en veille. Coupez son économie d'énergie, "
        "ou réglez son verrouillage automatique sur Jamais.",
    ),
    "phone_dropped_out": (
        "The phone has stopped filming. Wake it up: I keep the game, and wait for it.",
        "Le téléphone ne filme plus. Rallumez-le : je garde la partie, et je l'attends.",
    ),
    "no_voice": (
        "No English voice is installed, so another is used. Add one in the system's settings.",
        "Aucune voix française n'est installée, j'en prends une autre. "
        "Ajoutez-en une dans les réglages du système.",
    ),
    "voice_disk_full": (
        "The disk for the sound files is full, so some are missing. The game goes on.",
        "Le disque des fichiers sonores est plein : il en manquera. La partie continue.",
    ),
    "voice_unwritable": (
        "The folder for the sound files can no longer be written to. The game goes on.",
        "Je ne peux plus écrire dans le dossier des fichiers sonores. La partie continue.",
    ),
    "cards_seen": ("{path}: {cards}", "{path} : {cards}"),
    "cards_at": ("{path}, at {t} s: {cards}", "{path}, à {t} s : {cards}"),
    "no_cards": ("no card", "aucune carte"),
    "foul_at": ("Foul on line {line}: {reason}", "Faute à la ligne {line} : {reason}"),
    "no_foul": ("No foul. {outcome}", "Aucune faute. {outcome}"),
    "unfinished": ("Nobody has won yet.", "Personne n'a encore gagné."),
    "stocks_left": ("Cards left in the stocks: {counts}.", "Cartes restant en stock : {counts}."),
    "then_a_foul": ("Then a foul: {foul}", "Puis une faute : {foul}"),
    "fouls_unread": ("{name} {foul}.", "{name} {foul}."),
    "fouls_with": ("{name} {foul} ({card}).", "{name} {foul} ({card})."),
    "was_out_of_turn": ("plays out of turn", "joue hors de son tour"),
    "was_foreign_pile": ("uses another player's pile", "se sert de la pile d'un autre"),
    "was_stock_discarded": ("discards the stock card", "défausse la carte de son stock"),
    "was_discard_moved": ("moves a discard", "déplace une carte défaussée"),
    "was_buried_card": ("plays a covered discard", "joue une défausse recouverte"),
    "was_fifth_build": ("opens a fifth building pile", "ouvre une cinquième série"),
    "was_fifth_discard": ("opens a fifth discard pile", "ouvre une cinquième défausse"),
    "was_bad_start": ("opens a pile with the wrong card", "ouvre une série sans 1 ni joker"),
    "was_wrong_number": ("builds the wrong number", "pose le mauvais numéro"),
    "foul_was_cleared": ("The card is taken back.", "La carte est reprise."),
    "foul_was_overruled": ("The table says that it was fine.", "La table dit que c'était bon."),
    # What Undo would take back, by the name of its class.
    "undo_Accept": ("“That was fine”", "« C'était bon »"),
    "undo_Confirm": ("the answer", "la réponse"),
    "undo_SetCard": ("the corrected card", "la carte corrigée"),
    "undo_SetNeed": ("the number needed", "le numéro attendu"),
    "undo_SetRole": ("the pile's role", "le rôle de la pile"),
    "undo_SetStock": ("{name}'s count", "le compte ({name})"),
    "undo_SetTurn": ("the turn given to {name}", "le tour donné à {name}"),
    "undo_Rename": ("the names", "les prénoms"),
    "undo_NewMatch": ("the new match", "le nouveau match"),
    "undo_Table": ("the last update", "la dernière mise à jour"),
    "undo_Move": ("{name}'s {card}", "le {card} ({name})"),
    "undo_Pass": ("the end of {name}'s turn", "la fin du tour ({name})"),
}
