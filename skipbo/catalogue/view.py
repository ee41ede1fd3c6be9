"""The doctor's report and advice."""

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
    "slow_wifi": (
        "Only {fps} frames a second reach me, and I need {needed}: "
        "add light, or move nearer to the Wi-Fi box.",
        "Je ne reçois que {fps} images par seconde, il en faut {needed} : "
        "ajoutez de la lumière, ou rapprochez-vous de la box Wi-Fi.",
    ),
    "slow_computer": (
        "This computer judges {fps} frames a second, and I need {needed}: "
        "close other programs, and plug it in.",
        "Cet ordinateur examine {fps} images par seconde, il en faut {needed} : "
        "fermez les autres programmes, et branchez-le sur le secteur.",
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
