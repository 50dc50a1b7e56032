"""Spanish."""

from elocalc.model.languages.language import Language

SPANISH = Language(
    "es",
    headings={
        "player": "nombre, jugador, jugadora, jugadores, participante, apellidos y nombre, "
        "nombre y apellidos, socio",
        "surname": "apellidos, apellido",
        "given_name": "nombre de pila",
        "rating": "ranking, clasificación, fuerza",
        "national_rating": "feda",
        "id": "código, código fide",
        "title": "título",
        "federation": "federación, país",
        "born": "nacimiento, año de nacimiento, fecha de nacimiento, nacido",
        "k": "factor k, coeficiente k",
        "team": "equipo",
        "sex": "sexo",
        "result": "resultado, resultados, result",
        "score": "puntuación, marcador, puntaje",
        "second_result": "vuelta, revancha, segunda partida",
        "points": "puntos, ptos, punto",
        "colour": "color, piezas",
        "date": "fecha, día",
        "month": "mes",
        "year": "año, temporada",
        "time": "hora, minutos, tiempo",
        "event": "torneo, evento, competición, campeonato",
        "round": "ronda, jornada, rda",
        "time_control": "ritmo, ritmo de juego, control de tiempo, cadencia",
        "variant": "variante",
        "kind": "tipo, modalidad, sección, fase",
        "rated": "valedera, válida, computable, cuenta, computa, puntuable, válida para elo, "
        "valedera para elo",
        "remark": "notas, observaciones, comentarios",
        "number": "número, no ini",
        "rank": "puesto, clas, posición",
        "games": "partidas",
    },
    owners={
        "white": "blancas, blanco, blancos, blanca",
        "black": "negras, negro, negros, negra",
        "first": "jugador 1, jugador a, jugador local",
        "second": "jugador 2, jugador b, visitante",
        "winner": "ganador, vencedor",
        "loser": "perdedor",
        "opponent": "rival, rivales, oponente, adversario, contrincante, contrario, contra",
        "own": "mi, mis, propio, mío",
    },
    qualifiers={
        "fide": "internacional",
        "national": "nacional, nac, autonómico, catalán",
        "estimated": "estimado",
        "before": "inicial, anterior, antes, previo, entonces",
        "after": "nuevo, después, final, tras",
        "derived": "variación, var, cambio, diferencia, dif, medio, media, promedio, acumulado, "
        "acumulados, acumulada, acum, esperado, rendimiento",
        "standard": "estándar, clásico",
        "rapid": "rápido, rápidas",
        "blitz": "relámpago",
    },
    fillers="actual, de, del, la, las, el, los, con, partida",
    present="actual, actuales, hoy",
    colours={"white": "b, bl", "black": "n, ne"},
    results={
        "win": "victoria, ganada, ganado, gané, ganó, g, v",
        "draw": "tablas, empate, empatada, t, e",
        "loss": "derrota, perdida, perdido, perdí, perdió, p, d",
        "forfeit": "incomparecencia, inc, no presentado, np, por incomparecencia, por ausencia, "
        "por wo",
        "wins": "ganan, gana",
        "pending": "pendiente, aplazada, por jugar, en juego",
        "not_rated": "anulada, no válida, no valedera, no computa, no computable, no cuenta, no "
        "puntuable, no válida para elo, no valedera para elo",
        "friendly": "amistosa, amistoso, amistosas, amistosos, simultáneas, entrenamiento, en "
        "línea",
    },
    byes="descansa, descanso, libre, sin emparejar, no emparejado, exento, sin rival, ausente, "
    "incomparecencia, bye solicitado, bye medio punto, bye de medio punto, retirado, retirada",
    unknown="desconocido, anónimo",
    totals="total, totales, suma, media, promedio, elo medio, rendimiento, medio, resumen",
    unrated="sin elo, se, sin rating, sin clasificar",
    titles={
        "GM": "gmi, gran maestro, gran maestro internacional",
        "IM": "mi, maestro internacional",
        "FM": "mf, maestro fide",
        "CM": "mc, candidato a maestro, maestro candidato",
        "WGM": "gmf, gran maestra",
        "WIM": "mif, wmi, maestra internacional",
        "WFM": "mff, wmf, maestra fide",
        "WCM": "cmf, mcf",
        "other": "mn, maestro nacional",
    },
    months="enero, febrero, marzo, abril, mayo, junio, julio, agosto, septiembre/setiembre, "
    "octubre, noviembre, diciembre",
    weekdays="lunes, martes, miércoles, jueves, viernes, sábado, domingo",
    ditto="ídem, igual",
    speeds={
        "standard": "estándar, clásico, clásica, clásicas, lento, lenta, lentas",
        "rapid": "rápido, rápida, rápidas, activo, semirrápidas, semirrápido, rápidos, ajedrez "
        "activo, semirrápida",
        "blitz": "relámpago",
        "other": "bala",
    },
    variants={
        "standard": "estándar, ajedrez, clásico",
        "other": "ajedrez 960, aleatorio de fischer",
    },
    remarks={
        "forfeit": "incomparecencias, no se presentó, no presentada, no compareció, no jugada, "
        "ausente",
        "not_fide": "no válida para fide, solo feda",
        "tiebreak": "desempate, desempates",
        "flag": "tiempo, bandera",
        "negation": "no, sin, excepto",
        "doubt": "casi, quizás, próxima, última, móvil, teléfono",
        "place": "río",
        "games": "partida, partidas, ajedrez, torneo, campeonato, copa, encuentro, resultados, "
        "jugada, por, una, en, fue",
        "against": "contra",
    },
    everyday="activo, bala, ausente, entrenamiento, en línea",
    sexes={"f": "mujer, femenino", "m": "hombre, masculino, h"},
    answers={"yes": "sí, s, verdadero", "no": "no, falso"},
)
