"""The command line's help, and its refusals."""

USAGE = {
    "help": ("A camera referee for Skip-Bo.", "Un arbitre à caméra pour le Skip-Bo."),
    "help_arguments": ("arguments", "arguments"),
    "help_help": ("show this help", "afficher cette aide"),
    "help_watch": ("referee a game (the default)", "arbitrer une partie (par défaut)"),
    "help_demo": ("referee a drawn game, with no camera", "arbitrer une partie dessinée"),
    "help_see": (
        "find and read the cards in photos, or follow them through a video",
        "trouver et lire les cartes sur des photos, ou les suivre dans une vidéo",
    ),
    "help_check": ("judge a game record", "juger une partie enregistrée"),
    "help_calibrate": ("teach a deck from its fourteen cards", "montrer ses cartes à l'arbitre"),
    "help_decks": ("manage the taught decks", "gérer les jeux de cartes appris"),
    "help_doctor": ("test the camera and the voice", "tester la caméra et la voix"),
    "help_list": ("list them", "en donner la liste"),
    "help_remove": ("forget one", "en oublier un"),
    "help_restore": (
        "bring back the one replaced or forgotten",
        "retrouver un jeu remplacé ou oublié",
    ),
    "help_export": ("copy one to a file", "en copier un dans un fichier"),
    "help_import": ("take one from a file", "en reprendre un d'un fichier"),
    "help_photo": (
        "photos of 1 to 12, a wild and a back, or a folder of faces (default: the camera)",
        "des photos des cartes 1 à 12, d'un joker et d'un dos, "
        "ou un dossier de faces (par défaut : la caméra)",
    ),
    "help_deck": ("read the cards as this taught deck", "lire les cartes d'après ce jeu appris"),
    "help_source": (
        "a camera's number (0 by default), a video file or a stream's address",
        "le numéro d'une caméra (0 par défaut), un fichier vidéo ou l'adresse d'un flux",
    ),
    "help_players": ("default: as many as stocks seen", "par défaut : autant que de stocks vus"),
    "help_stock": (
        "cards in each stock, or a list that goes with the names "
        "(default: 30, or 20 from five players)",
        "cartes par stock, ou une liste dans l'ordre des prénoms "
        "(par défaut : 30, ou 20 à partir de cinq joueurs)",
    ),
    "help_allow": (
        "fouls that this table lets pass, among: {codes}",
        "les fautes que cette table laisse passer, parmi : {codes}",
    ),
    "help_read_to": (
        "tell these players what they can play, and what has changed, at each of their turns",
        "dire à ces joueurs ce qu'ils peuvent jouer, et ce qui a changé, à chacun de leurs tours",
    ),
    "help_beginners": (
        "talk these players through their first turn; they lay one card at a time",
        "guider ces joueurs pendant leur premier tour ; ils posent une carte à la fois",
    ),
    "help_no_draw_reminder": (
        "never remind a player when to draw",
        "ne jamais rappeler quand piocher",
    ),
    "help_tips": (
        "tell these players when their stock card can be played",
        "prévenir ces joueurs quand la carte de leur stock peut être jouée",
    ),
    "help_names": (
        "clockwise in the picture, from the player nearest its bottom edge",
        "dans le sens des aiguilles d'une montre, depuis le joueur en bas de l'image",
    ),
    "help_partners": ("opposite players are partners", "les joueurs face à face font équipe"),
    "help_points": ("play a match to 500 points", "jouer un match en 500 points"),
    "help_lang": ("default: the system's language", "par défaut : la langue du système"),
    "help_events": ("write the game to this file", "enregistrer la partie dans ce fichier"),
    "help_no_voice": ("do not speak", "ne pas parler"),
    "help_voice_out": (
        "write each sentence to this folder as a WAV file",
        "écrire chaque phrase dans ce dossier, en fichier WAV",
    ),
    "help_no_page": (
        "open no page, and go through a file or the demo as fast as possible",
        "ne pas ouvrir de page, et parcourir un fichier ou la démonstration au plus vite",
    ),
    "help_port": ("the page's port (default: 8765)", "le port de la page (8765 par défaut)"),
    "help_phone": (
        "turn the phone link on, at this address of the computer if it has several",
        "activer le lien pour téléphone, à cette adresse de l'ordinateur s'il en a plusieurs",
    ),
    "help_resume": ("take up the last unfinished game", "reprendre la dernière partie interrompue"),
    "help_json": ("print JSON alone", "n'afficher que du JSON"),
    "help_draw": (
        "save the photos and videos to this folder, with their cards outlined",
        "enregistrer les photos et les vidéos dans ce dossier, avec leurs cartes entourées",
    ),
    "no_such_command": (
        "{word} is neither a command nor a file. The commands are {commands}.",
        "{word} n'est ni une commande ni un fichier. Les commandes sont {commands}.",
    ),
    "unknown_words": (
        "This command does not take {words}: see its --help.",
        "Cette commande n'accepte pas {words} : voir son aide avec --help.",
    ),
    "missing_words": (
        "This command also needs {words}: see its --help.",
        "Il manque {words} à cette commande : voir son aide avec --help.",
    ),
    "missing_value": ("{flag} needs a value after it.", "Il manque une valeur après {flag}."),
    "needless_value": ("{flag} takes no value.", "{flag} ne prend pas de valeur."),
    "bad_choice": (
        "{value} is an invalid choice for {flag}, which takes {of}.",
        "{value} ne convient pas pour {flag}, qui attend {of}.",
    ),
    "bad_command": (
        "I do not understand this command ({cause}): see skipbo --help.",
        "Je ne comprends pas cette commande ({cause}) : voir skipbo --help.",
    ),
    "bad_number": (
        "{flag} takes a whole number from {low} to {high}, not {value}.",
        "{flag} attend un nombre entier de {low} à {high}, pas {value}.",
    ),
    "bad_names": (
        "Give up to {most} names of up to {length} letters, with commas between.",
        "Donnez au plus {most} prénoms de {length} lettres au plus, séparés par des virgules.",
    ),
    "too_many_names": (
        "--names gives {names} names for {players} players.",
        "--names donne {names} prénoms pour {players} joueurs.",
    ),
    "uneven_stocks": (
        "--stock gives {sizes} sizes for {players} players.",
        "--stock donne {sizes} tailles pour {players} joueurs.",
    ),
    "bad_foul_code": (
        "--allow does not know {value}: it takes {codes}.",
        "--allow ne connaît pas {value} : il attend {codes}.",
    ),
    "unknown_player": (
        "{flag} takes players' names or their places, not {value}: give the names with --names.",
        "{flag} attend des prénoms de joueurs ou leur rang, pas {value} : "
        "donnez les prénoms avec --names.",
    ),
    "odd_partners": (
        "--partners needs four or six players.",
        "--partners demande quatre ou six joueurs.",
    ),
}
