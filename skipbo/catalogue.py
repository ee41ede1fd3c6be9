"""Everything that a player hears or sees, as (English, French)."""

# For the voice alone: eSpeak says "si", "diz" and an English "joker" for these.
RESPELLINGS: tuple[dict[str, str], ...] = ({}, {"six": "sisse", "dix": "disse", "joker": "jokère"})

NUMBER_WORDS = (
    "one two three four five six seven eight nine ten eleven twelve",
    "un deux trois quatre cinq six sept huit neuf dix onze douze",
)

SPOKEN = {
    "player": ("Player {number}", "Joueur {number}"),
    "a_number": ("a {number}", "un {number}"),
    "an_eight_or_eleven": ("an {number}", "un {number}"),
    "a_wild": ("a wild card", "un joker"),
    "a_card": ("a card", "une carte"),
    "pair": ("{first} and {second}", "{first} et {second}"),
    "starts": ("{name} starts.", "{name} commence."),
    "bad_start": (
        "{name}, a new building pile starts with a one or a wild card, not {card}.",
        "{name}, une nouvelle série commence par un joker ou par le numéro un, pas par {card}.",
    ),
    "wrong_number": (
        "{name}, this pile needs {due}, not {card}.",
        "{name}, sur cette série, il faut {due}, pas {card}.",
    ),
    "stock_discarded": (
        "{name}, a stock card cannot be discarded.",
        "{name}, on ne défausse pas la carte du stock.",
    ),
    "discard_moved": (
        "{name}, a card cannot move from one discard pile to another.",
        "{name}, une carte ne passe pas d'une pile de défausse à une autre.",
    ),
    "out_of_turn": (
        "{name}, it is not your turn: {other} is playing.",
        "{name}, ce n'est pas ton tour : c'est {other} qui joue.",
    ),
    "foreign_pile": (
        "{name}, that pile belongs to {other}.",
        "{name}, cette pile est à {other}.",
    ),
    "buried_card": (
        "{name}, only the top card of a discard pile can be played.",
        "{name}, on ne joue que la carte du dessus d'une pile de défausse.",
    ),
    "fifth_build": (
        "{name}, there are already four building piles.",
        "{name}, il y a déjà quatre séries.",
    ),
    "fifth_discard": (
        "{name}, you already have four discard piles.",
        "{name}, tu as déjà quatre piles de défausse.",
    ),
    "back_to_hand": ("Take your card back.", "Reprends ta carte."),
    "back_to_stock": ("Put the card back on the stock.", "Remets la carte sur le stock."),
    "back_to_discard": ("Put the card back where it was.", "Remets la carte où elle était."),
    "onto_a_discard": ("Put your card on one of them.", "Pose ta carte sur l'une d'elles."),
    "ask_discard": (
        "{other}, have you discarded? If so, lift that card and lay it again.",
        "{other}, as-tu défaussé ? Si oui, soulève cette carte et repose-la.",
    ),
    "ask_card": (
        "{name}, is that card in the right place? If so, lift it and lay it again.",
        "{name}, cette carte est-elle à sa place ? Si oui, soulève-la et repose-la.",
    ),
    "cleared": ("Thank you. Play on, {name}.", "Merci. À toi, {name}."),
    "draw": (
        "{name}, remember to draw up to five cards.",
        "{name}, pense à piocher pour avoir cinq cartes.",
    ),
    "turn_stock": (
        "{name}, turn up the top card of your stock.",
        "{name}, retourne la première carte de ton stock.",
    ),
    "finished_pile": (
        "That building pile is finished. You can put it aside.",
        "Cette série est finie. Vous pouvez la mettre de côté.",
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
    "no_partners": (
        "Partners need four or six players, so everyone plays alone.",
        "Il faut quatre joueurs ou bien six, pour jouer en équipes. Chacun joue pour soi.",
    ),
}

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
        "Catching up with the table: {name} to play.",
        "Je me remets à jour : c'est {name} qui joue.",
    ),
    "corrected": ("Correction: {text}", "Correction : {text}"),
    "withdrawn": ("Withdrawn: {text}", "Annulé : {text}"),
    "table": (
        "{players} players, {stock} cards in each stock.",
        "{players} joueurs, {stock} cartes par stock.",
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
        "The camera has stopped. Check its cable: I keep the game and keep trying.",
        "La caméra s'est arrêtée. Vérifiez son câble : je garde la partie et je réessaie.",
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
    "no_sound": (
        "No sound comes out, so I go on in text. Check the loudspeaker, "
        "and on Debian or Ubuntu run: sudo apt install alsa-utils",
        "Aucun son ne sort : je continue par écrit. Vérifiez le haut-parleur, "
        "et sous Debian ou Ubuntu lancez : sudo apt install alsa-utils",
    ),
    "no_voice": (
        "No English voice is installed, so another is used. Add one in the system's settings.",
        "Aucune voix française n'est installée, j'en prends une autre. "
        "Ajoutez-en une dans les réglages du système.",
    ),
    "cards_seen": ("{path}: {cards}", "{path} : {cards}"),
    "no_cards": ("no card", "aucune carte"),
    "foul_at": ("Foul on line {line}: {reason}", "Faute à la ligne {line} : {reason}"),
    "no_foul": ("No foul. {outcome}", "Aucune faute. {outcome}"),
    "unfinished": ("Nobody has won yet.", "Personne n'a encore gagné."),
    "stocks_left": ("Cards left in the stocks: {counts}.", "Cartes restant en stock : {counts}."),
    "installing": (
        "Installing the referee, which takes a minute the first time...",
        "Installation de l'arbitre, ce qui prend une minute la première fois...",
    ),
    "installing_system": (
        "Installing what the system lacks: {packages}",
        "Installation de ce qui manque au système : {packages}",
    ),
}

DECKS = {
    "the_number": ("the {number}", "le {number}"),
    "the_wild": ("the wild card", "le joker"),
    "the_back": ("the face-down card", "la carte face cachée"),
    "lay_out": (
        "Lay out fourteen cards in rows, as you read: one to twelve, a wild card, "
        "then one card face down.",
        "Posez quatorze cartes en rangées, dans le sens de la lecture : de un à douze, un joker, "
        "puis une carte face cachée.",
    ),
    "deck_done": ("I know your cards now.", "Je connais vos cartes, maintenant."),
    "deck_learnt": (
        'I have learnt the deck "{name}". See how I understood it: {path}',
        "J'ai appris le jeu « {name} ». Voyez comment je l'ai compris : {path}",
    ),
    "confusable": (
        "I could confuse these, so keep them well lit: {pairs}.",
        "Je pourrais confondre ces cartes, alors éclairez-les bien : {pairs}.",
    ),
    "distinct": ("No two cards look alike to me.", "Je distingue bien toutes les cartes."),
    "using_deck": (
        'Reading the cards as the deck "{name}".',
        "Je lis les cartes du jeu « {name} ».",
    ),
    "suggest_calibration": (
        "I cannot read several of these cards. Teach me them with: skipbo calibrate NAME",
        "Je n'arrive pas à lire plusieurs cartes. Apprenez-les-moi avec : skipbo calibrate NOM",
    ),
    "no_decks": ("No deck has been taught.", "Aucun jeu n'a été appris."),
    "deck_removed": ('The deck "{name}" is removed.', "Le jeu « {name} » est supprimé."),
    "deck_exported": ('The deck "{name}" is in {path}.', "Le jeu « {name} » est dans {path}."),
    "deck_imported": ('The deck "{name}" is ready.', "Le jeu « {name} » est prêt."),
    "wrong_count": (
        "I need fourteen cards and see {found}: lay out 1 to 12, a wild card "
        "and one card face down, apart and all in view.",
        "Il faut quatorze cartes et j'en vois {found} : posez les cartes 1 à 12, un joker "
        "et une carte face cachée, séparées et bien visibles.",
    ),
    "many_backs": (
        "I see {found} cards, {backs} of them face down: lay out 1 to 12 and a wild card "
        "face up, then one card face down.",
        "Je vois {found} cartes, dont {backs} face cachée : posez les cartes 1 à 12 et un joker "
        "face visible, puis une seule face cachée.",
    ),
    "many_alike": (
        "I see {found} cards, {alike} of them alike, as if face down: lay out 1 to 12 and a "
        "wild card face up, then one card face down.",
        "Je vois {found} cartes, dont {alike} pareilles, comme des dos : posez les cartes 1 à 12 "
        "et un joker face visible, puis une seule face cachée.",
    ),
    "missing_card": (
        "I do not see {card}: lay it in its place, clear of the others.",
        "Je ne vois pas {card} : posez cette carte à sa place, à l'écart des autres.",
    ),
    "doubled_card": (
        "I see {card} twice: take one away.",
        "Je vois {card} deux fois : retirez la carte en trop.",
    ),
    "doubled_instead": (
        "I see {card} twice and {other} not at all: replace the one that is out of place.",
        "Je vois {card} deux fois et pas {other} : remplacez la carte qui n'est pas à sa place.",
    ),
    "swapped_cards": (
        "I see {card} where {other} should be: put them in order.",
        "Je vois {card} là où devrait être {other} : remettez-les dans l'ordre.",
    ),
    "twin_cards": (
        "To me {card} and {other} look the same: check that one is not there twice.",
        "Pour moi, {card} et {other} sont identiques : vérifiez qu'il n'y a pas de doublon.",
    ),
    "glaring_card": (
        "A reflection hides {card}: move the lamp or the camera a little.",
        "Un reflet cache {card} : déplacez un peu la lampe ou la caméra.",
    ),
    "blurred_card": (
        "The picture is blurred, worst on {card}: hold the camera still and let it focus.",
        "L'image est floue, surtout sur {card} : ne bougez plus pendant la mise au point.",
    ),
    "too_dark": (
        "The cards are too dark to learn: switch on a lamp.",
        "Les cartes sont trop sombres : allumez une lampe.",
    ),
    "missing_file": (
        "{path} has no picture named {name}, such as {name}.png.",
        "Il n'y a pas d'image nommée {name} dans {path}, par exemple {name}.png.",
    ),
    "too_many_samples": (
        "A deck holds at most {limit} pictures of cards.",
        "Un jeu contient au plus {limit} images de cartes.",
    ),
    "bad_deck_name": (
        "A deck's name is a plain name of 1 to {limit} characters, with no / or \\ in it.",
        "Le nom d'un jeu est un simple nom de 1 à {limit} caractères, sans / ni \\.",
    ),
    "no_such_deck": (
        'There is no deck "{name}": skipbo decks lists them.',
        "Il n'y a pas de jeu « {name} » : skipbo decks en donne la liste.",
    ),
    "deck_exists": (
        'There is already a deck "{name}": remove it, or give another name.',
        "Il y a déjà un jeu « {name} » : supprimez-le, ou donnez un autre nom.",
    ),
    "file_exists": (
        "{path} exists already, so I will not write over it.",
        "{path} existe déjà : je ne l'écrase pas.",
    ),
    "not_a_deck": (
        "{path} is not a deck file, or is damaged.",
        "{path} n'est pas un fichier de jeu, ou il est abîmé.",
    ),
    "newer_deck": (
        "{path} comes from a newer referee: update this one.",
        "{path} vient d'un arbitre plus récent : mettez celui-ci à jour.",
    ),
}

VIEW = {
    "models_work": ("The finder and the reader load.", "Les deux modèles se chargent."),
    "voice_test": ("If you hear this, the voice works.", "Si vous m'entendez, la voix fonctionne."),
    "cameras": ("Cameras: {numbers}.", "Caméras : {numbers}."),
    "no_cameras": ("Cameras: none found.", "Caméras : aucune."),
    "picture_is": (
        "Picture: {width}x{height}, {fps} frames a second.",
        "Image : {width}x{height}, {fps} images par seconde.",
    ),
    "view_is": (
        "Cards: {cards}, the smallest {card_length_px} pixels long. Tilt: about {tilt_degrees}°. "
        "Focus: {focus}. Light: {lightness} of 255. Cards under glare: {glaring_cards}.",
        "Cartes : {cards}, la plus petite fait {card_length_px} pixels. "
        "Inclinaison : environ {tilt_degrees}°. Mise au point : {focus}. "
        "Lumière : {lightness} sur 255. Cartes sous un reflet : {glaring_cards}.",
    ),
    "sharp": ("sharp", "nette"),
    "blurred": ("blurred", "floue"),
    "all_well": ("The view is good: nothing to change.", "La vue est bonne : rien à changer."),
    "lay_some_cards": (
        "I see no card: point the camera at the table, light it, and lay a few cards out.",
        "Je ne vois aucune carte : visez la table, éclairez-la, et posez quelques cartes.",
    ),
    "slow_camera": (
        "The camera gives {fps} frames a second, and I need {needed}: "
        "add light, or try another USB port.",
        "La caméra donne {fps} images par seconde, il en faut {needed} : "
        "ajoutez de la lumière, ou changez de prise USB.",
    ),
    "too_tilted": (
        "The camera looks in at about {degrees}° from straight down: raise it.",
        "La caméra est inclinée d'environ {degrees}° : placez-la plus haut.",
    ),
    "out_of_focus": (
        "The cards are blurred: wipe the lens, and focus on the table.",
        "Les cartes sont floues : essuyez l'objectif et faites le point sur la table.",
    ),
    "dim_light": (
        "The table is dark: switch on a lamp.",
        "La table est sombre : allumez une lampe.",
    ),
    "glare": (
        "A reflection washes some cards out: move the lamp to one side.",
        "Un reflet efface certaines cartes : décalez la lampe.",
    ),
}

PROBLEMS = {
    "no_such_file": ("There is no {path}.", "{path} n'existe pas."),
    "is_a_folder": ("{path} is a folder, not a file.", "{path} est un dossier, pas un fichier."),
    "is_a_file": ("{path} is a file, not a folder.", "{path} est un fichier, pas un dossier."),
    "file_forbidden": ("Access to {path} is not allowed.", "L'accès à {path} est refusé."),
    "disk_full": ("The disk that holds {path} is full.", "Le disque de {path} est plein."),
    "file_fault": ("{path} cannot be used: {cause}.", "{path} est inutilisable : {cause}."),
    "file_too_large": ("{path} is over {limit} MB.", "{path} dépasse {limit} Mo."),
    "too_many_pixels": (
        "{path} has over {limit} megapixels.",
        "{path} dépasse {limit} mégapixels.",
    ),
    "not_a_picture": (
        "{path} is not a picture that I can read: save it as JPEG or PNG.",
        "{path} n'est pas une image que je sais lire : enregistrez-la en JPEG ou en PNG.",
    ),
    "damaged_picture": (
        "The picture {path} is damaged or cut short.",
        "L'image {path} est abîmée ou incomplète.",
    ),
    "not_a_video": (
        "{path} is not a video that I can read.",
        "{path} n'est pas une vidéo que je sais lire.",
    ),
    "no_stream": (
        "The stream gives no picture: check its address.",
        "Le flux ne donne aucune image : vérifiez son adresse.",
    ),
    "camera_missing": (
        "There is no camera {number}: plug one in, or try another number.",
        "Il n'y a pas de caméra {number} : branchez-en une, ou essayez un autre numéro.",
    ),
    "camera_busy": (
        "Camera {number} gives no picture: close any other program that uses it.",
        "La caméra {number} ne donne aucune image : fermez les programmes qui s'en servent.",
    ),
    "camera_forbidden": (
        "You are not allowed to use camera {number}: add your account to the video group.",
        "La caméra {number} vous est interdite : ajoutez votre compte au groupe video.",
    ),
    "camera_unavailable": (
        "Camera {number} gives no picture: check that it is plugged in, unused, "
        "and allowed in the system's privacy settings.",
        "La caméra {number} ne donne aucune image : vérifiez qu'elle est branchée, libre, "
        "et autorisée dans les réglages de confidentialité.",
    ),
    "no_opencv": (
        "A library is missing ({cause}): on Debian or Ubuntu, "
        "run sudo apt install libgl1 libglib2.0-0",
        "Il manque une bibliothèque ({cause}) : sous Debian ou Ubuntu, "
        "lancez sudo apt install libgl1 libglib2.0-0",
    ),
    "old_python": (
        "The referee needs Python 3.11 or newer, from python.org.",
        "L'arbitre a besoin de Python 3.11 ou plus récent, sur python.org.",
    ),
    "install_failed": (
        "The installation failed, for the reason above: check the connection and try again.",
        "L'installation a échoué, pour la raison ci-dessus : vérifiez la connexion et réessayez.",
    ),
    "would_overwrite": (
        "{path} is not a game record, so I will not write over it.",
        "{path} n'est pas une partie enregistrée : je ne l'écrase pas.",
    ),
    "line_too_long": (
        "Line {line} is over {limit} characters long.",
        "La ligne {line} dépasse {limit} caractères.",
    ),
    "not_json": (
        "Line {line} is not a whole JSON object.",
        "La ligne {line} n'est pas un objet JSON complet.",
    ),
    "missing_field": ('Line {line} has no "{field}".', "Il manque « {field} » à la ligne {line}."),
    "bad_value": (
        'On line {line}, "{field}" cannot be {value}.',
        "À la ligne {line}, « {field} » ne peut pas valoir {value}.",
    ),
    "unknown_type": (
        "Line {line} has the unknown type {value}.",
        "La ligne {line} a le type inconnu {value}.",
    ),
    "setup_first": (
        "Line {line} comes before any setup line.",
        "La ligne {line} vient avant toute ligne setup.",
    ),
    "second_setup": (
        "Line {line} starts a second game, and a record holds one.",
        "La ligne {line} commence une seconde partie, or un fichier n'en contient qu'une.",
    ),
    "no_game": ("The file holds no game.", "Le fichier ne contient aucune partie."),
    "newer_record": (
        "Line {line} comes from a newer referee: update this one.",
        "La ligne {line} vient d'un arbitre plus récent : mettez celui-ci à jour.",
    ),
    "bad_repair": (
        "Line {line} repairs line {named}, which holds no move.",
        "La ligne {line} corrige la ligne {named}, qui ne contient aucun coup.",
    ),
    "move_after_win": (
        "Line {line} is a move after the game was won.",
        "La ligne {line} est un coup joué après la victoire.",
    ),
    "card_not_there": (
        "Line {line} takes a card that its pile does not hold.",
        "La ligne {line} prend une carte qui n'est pas dans sa pile.",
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
        "--names takes up to {most} names of up to {length} letters, with commas between.",
        "--names attend au plus {most} prénoms de {length} lettres au plus, "
        "séparés par des virgules.",
    ),
    "too_many_names": (
        "--names gives {names} names for {players} players.",
        "--names donne {names} prénoms pour {players} joueurs.",
    ),
    "odd_partners": (
        "--partners needs four or six players.",
        "--partners demande quatre ou six joueurs.",
    ),
}

HELP = {
    "help": ("A camera referee for Skip-Bo.", "Un arbitre à caméra pour le Skip-Bo."),
    "help_watch": ("referee a game", "arbitrer une partie"),
    "help_demo": ("referee a drawn game, with no camera", "arbitrer une partie dessinée"),
    "help_see": ("find and read the cards in photos", "trouver et lire les cartes sur des photos"),
    "help_check": ("judge a game record", "juger une partie enregistrée"),
    "help_calibrate": ("teach a deck from its fourteen cards", "apprendre un jeu de cartes"),
    "help_decks": ("manage the taught decks", "gérer les jeux de cartes appris"),
    "help_doctor": ("test the camera and the voice", "tester la caméra et la voix"),
    "help_list": ("list them", "en donner la liste"),
    "help_remove": ("forget one", "en oublier un"),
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
        "cards in each stock (default: 30, or 20 from five players)",
        "cartes par stock (par défaut : 30, ou 20 à partir de cinq joueurs)",
    ),
    "help_names": (
        "clockwise in the picture, from the player nearest its bottom edge",
        "dans le sens des aiguilles d'une montre, depuis le joueur en bas de l'image",
    ),
    "help_partners": ("opposite players are partners", "les joueurs face à face font équipe"),
    "help_lang": ("default: the system's language", "par défaut : la langue du système"),
    "help_events": ("write the game to this file", "enregistrer la partie dans ce fichier"),
    "help_no_voice": ("do not speak", "ne pas parler"),
    "help_voice_out": (
        "write each sentence to this folder as a WAV file",
        "écrire chaque phrase dans ce dossier, en fichier WAV",
    ),
    "help_no_page": (
        "go through a file or the demo as fast as possible",
        "parcourir un fichier ou la démonstration aussi vite que possible",
    ),
    "help_json": ("print JSON alone", "n'afficher que du JSON"),
    "help_draw": (
        "save the photos to this folder, with their cards outlined",
        "enregistrer les photos dans ce dossier, avec leurs cartes entourées",
    ),
}

CATALOGUE = SPOKEN | SHOWN | DECKS | VIEW | PROBLEMS | HELP
