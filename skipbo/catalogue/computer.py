"""Installing, and what the computer itself gets in the way of."""

COMPUTER = {
    "installing": (
        "Installing the referee with Python {version}. This happens once, and takes a few minutes.",
        "Installation de l'arbitre avec Python {version}. Cela prend quelques minutes, "
        "une seule fois.",
    ),
    "fetching": ("Fetching its libraries:", "Téléchargement de ses bibliothèques :"),
    "installed": ("It is installed.", "L'installation est terminée."),
    "installing_system": (
        "Installing what the system lacks: {command}",
        "Installation de ce qui manque au système : {command}",
    ),
    "using_sudo": (
        "The system lacks a few packages. I would install them as administrator, "
        "and sudo may ask for your password: {command}",
        "Il manque quelques paquets au système. Je les installerais comme administrateur, "
        "et sudo peut demander votre mot de passe : {command}",
    ),
    "go_on": ("Go on? [Y/n]", "Continuer ? [O/n]"),
    "install_by_hand": (
        "The system lacks a few packages, which an administrator can install: {command}",
        "Il manque quelques paquets au système, qu'un administrateur peut installer : {command}",
    ),
    "no_python": (
        "The referee needs a standard 64-bit Python from {oldest} to {newest}, and this one "
        "({running}) will not do: install Python {advised} from python.org (on Windows, "
        'the installer marked "64-bit"), then start again.',
        "L'arbitre a besoin d'un Python standard en 64 bits, de {oldest} à {newest}, et celui-ci "
        "({running}) ne convient pas : installez Python {advised} depuis python.org (sous Windows, "
        "l'installateur marqué « 64-bit »), puis relancez.",
    ),
    "no_python_linux": (
        "The referee needs a standard 64-bit Python from {oldest} to {newest}, and this one "
        "({running}) will not do: install one, such as your system's python{advised} package, "
        "then start again.",
        "L'arbitre a besoin d'un Python standard en 64 bits, de {oldest} à {newest}, et celui-ci "
        "({running}) ne convient pas : installez-en un, par exemple le paquet python{advised} "
        "de votre système, puis relancez.",
    ),
    "old_macos": (
        "The referee needs macOS 13 (Ventura) or newer.",
        "L'arbitre a besoin de macOS 13 (Ventura) ou plus récent.",
    ),
    "old_linux": (
        "The referee needs a 64-bit Linux with glibc {glibc} or newer, such as Debian or Ubuntu.",
        "L'arbitre a besoin d'un Linux en 64 bits avec glibc {glibc} ou plus récente, "
        "comme Debian ou Ubuntu.",
    ),
    "no_venv": (
        "{python} could not make an environment, for the reason above.",
        "{python} n'a pas pu créer d'environnement, pour la raison ci-dessus.",
    ),
    "already_installing": (
        "The referee is being installed in another window: wait for that one.",
        "L'arbitre s'installe déjà dans une autre fenêtre : attendez qu'elle ait fini.",
    ),
    "install_offline": (
        "The libraries could not be fetched: check the connection and start again "
        "(details in {log}).",
        "Les bibliothèques n'ont pas pu être téléchargées : vérifiez la connexion et relancez "
        "(détails dans {log}).",
    ),
    "install_disk_full": (
        "The disk is full: free 1 GB and start again (details in {log}).",
        "Le disque est plein : libérez 1 Go et relancez (détails dans {log}).",
    ),
    "no_wheels": (
        "The library named above is not on offer for this system and this Python "
        "(details in {log}).",
        "La bibliothèque nommée ci-dessus n'est pas proposée pour ce système et ce Python "
        "(détails dans {log}).",
    ),
    "install_failed": (
        "The installation failed for the reason above: start again once that is mended "
        "(details in {log}).",
        "L'installation a échoué pour la raison ci-dessus : relancez une fois cela réglé "
        "(détails dans {log}).",
    ),
    "may_sleep": (
        "I cannot keep this computer awake: turn off its automatic sleep for the game.",
        "Je ne peux pas garder cet ordinateur éveillé : désactivez sa mise en veille pour jouer.",
    ),
    "no_phone_yet": (
        "No phone has got through yet. It has to be on the same Wi-Fi, and not a guest one.",
        "Aucun téléphone ne s'est encore connecté. Il doit être sur le même Wi-Fi, "
        "et pas sur celui des invités.",
    ),
    "firewall_windows": (
        "Windows also blocks phones on a network that it calls Public, as it does every new one. "
        "In Settings > Network & internet > Wi-Fi, open your network and choose Private. Then in "
        "Windows Security > Firewall > Allow an app, tick skipbo (or Python).",
        "Windows bloque aussi les téléphones sur un réseau dit Public, comme l'est tout nouveau "
        "réseau. Dans Paramètres > Réseau et Internet > Wi-Fi, ouvrez votre réseau et choisissez "
        "Privé. Puis dans Sécurité Windows > Pare-feu > Autoriser une application, cochez skipbo "
        "(ou Python).",
    ),
    "firewall_macos": (
        "The firewall may also block it: in System Settings > Network > Firewall > Options, "
        "allow incoming connections for skipbo (or Python).",
        "Le coupe-feu peut aussi le bloquer : dans Réglages Système > Réseau > Coupe-feu > "
        "Options, autorisez les connexions entrantes pour skipbo (ou Python).",
    ),
    "firewall_linux": (
        "A firewall may also block it: open TCP port {port}, for instance with "
        "sudo ufw allow {port}/tcp",
        "Un pare-feu peut aussi le bloquer : ouvrez le port TCP {port}, par exemple avec "
        "sudo ufw allow {port}/tcp",
    ),
}
