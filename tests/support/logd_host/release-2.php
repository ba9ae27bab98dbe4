<?php
/*
 * Wuerfelkrieg
 * Idee und Umsetzung: Morpheus aka Apollon, 2007, fuer Morpheus.Lotgd
 *
 * The rules, stakes and records live in the Wuerfelkrieg service. This page passes a click on,
 * moves the player's gold as told and shows the answer. It holds no secret: the key is
 * WUERFELKRIEG_KEY in dbconnect.php. It is written for PHP 5.2 and everything since.
 *
 * Beside common.php it is a page. In the folder modules of 1.x or NB-Core it is a module.
 */

function wuerfelkrieg_settings() {
    return array(
        'url' => 'http://127.0.0.1:8000/bridge/wuerfelkrieg',
        'server' => '1',
        'seconds' => 3,
        // For when the service does not answer: the way back from each table, and what to say.
        'back' => array(
            '' => 'inn.php',
            'eulenfels' => 'inn.php',
        ),
        'sorry' => '<p>Nobody is at the dice table just now. Your gold is safe: come back in a while.</p> <p class="wk-credit"> Idea and implementation: Morpheus aka Apollon, 2007, for Morpheus.Lotgd </p>',
        'retry' => 'T%3FTry again',
        'leave' => 'B%3FBack',
        'play' => 'W%3FPlay W%26%23252%3Brfelkrieg',
    );
}

function wuerfelkrieg_charset() {
    if (defined('WUERFELKRIEG_CHARSET')) return WUERFELKRIEG_CHARSET;
    if (function_exists('utf8_serialize')) return 'UTF-8'; // DS edition
    if (function_exists('output_notl')) return getsetting('charset', 'ISO-8859-1'); // 1.x, NB-Core
    return 'ISO-8859-1';
}

function wuerfelkrieg_title() {
    return preg_match('/^utf/i', wuerfelkrieg_charset()) ? 'W%C3%BCrfelkrieg' : 'W%FCrfelkrieg';
}

function wuerfelkrieg_query() {
    return isset($_SERVER['QUERY_STRING']) ? $_SERVER['QUERY_STRING'] : '';
}

// donationconfig also holds what the player has bought, so a value that we cannot read is left alone.
function wuerfelkrieg_unpack($stored) {
    if (in_array(trim((string) $stored), array('', 'b:0;', 'N;', 'a:0:{}'), true)) return array();
    $config = function_exists('utf8_serialize') ? json_decode($stored, true) : unserialize($stored);
    if (!is_array($config)) throw new Exception("the account's donationconfig does not parse; repair it");
    return $config;
}

// One POST over a plain socket, since curl may be missing. Returns the reply's head and body.
function wuerfelkrieg_post($url, $body, $signature, $seconds) {
    $deadline = microtime(true) + $seconds;
    $to = parse_url($url);
    $tls = $to['scheme'] === 'https';
    $port = isset($to['port']) ? $to['port'] : ($tls ? 443 : 80);
    $socket = fsockopen(($tls ? 'ssl://' : '') . $to['host'], $port, $code, $error, $seconds);
    $hint = $tls ? 'is the service running, with a certificate that PHP trusts?' : 'is the service running?';
    if (!$socket) throw new Exception("cannot connect to $url ($code $error); $hint");
    stream_set_timeout($socket, $seconds);
    fwrite($socket, "POST {$to['path']} HTTP/1.0\r\n"
        . "Host: {$to['host']}" . (isset($to['port']) ? ":$port" : '') . "\r\n"
        . "User-Agent: Wuerfelkrieg/2 (LoGD)\r\n"
        . "Content-Type: application/x-www-form-urlencoded\r\n"
        . 'Content-Length: ' . strlen($body) . "\r\n"
        . "Bridge-Signature: $signature\r\n\r\n$body");
    $reply = '';
    while (!feof($socket)) {
        $left = $deadline - microtime(true);
        if ($left <= 0) throw new Exception("$url did not answer within $seconds seconds");
        if (strlen($reply) > 1048576) throw new Exception("the reply of $url is over 1 MB");
        stream_set_timeout($socket, (int) $left, (int) (fmod($left, 1) * 1000000));
        $reply .= fread($socket, 65536);
    }
    fclose($socket);
    return array_pad(explode("\r\n\r\n", $reply, 2), 2, '');
}

// How many real seconds ago the game day began. 1.x and NB-Core count it in UTC.
function wuerfelkrieg_day_seconds() {
    if (!function_exists('gametime')) return null;
    $now = (int) gametime();
    $midnight = function_exists('output_notl') ? $now - ($now % 86400 + 86400) % 86400 : strtotime(date('Y-m-d', $now));
    return (int) (($now - $midnight) / max(1, (float) getsetting('daysperday', 4)));
}

// Whether the server's own hall of fame would show the player.
function wuerfelkrieg_is_ranked($user) {
    global $access_control;
    if (!empty($user['nohof']) || !empty($user['locked'])) return false;
    if (empty($user['superuser'])) return true;
    if (defined('SU_HIDE_FROM_LEADERBOARD')) return !($user['superuser'] & SU_HIDE_FROM_LEADERBOARD);
    return !is_callable(array($access_control, 'get_superuser_sugroups')) // DS edition
        || !in_array($user['superuser'], $access_control->get_superuser_sugroups());
}

function wuerfelkrieg_ask($settings, $user, $cursor) {
    if (!defined('WUERFELKRIEG_KEY')) throw new Exception('dbconnect.php does not define WUERFELKRIEG_KEY');
    $prefs = isset($user['prefs']) ? $user['prefs'] : null;
    $request = http_build_query(array(
        'protocol' => 1,
        'file' => 2,
        'server' => $settings['server'],
        'time' => time(),
        'nonce' => md5(uniqid((string) mt_rand(), true)),
        'charset' => wuerfelkrieg_charset(),
        'acctid' => $user['acctid'],
        'login' => $user['login'],
        'name' => $user['name'],
        'gold' => $user['gold'],
        'alive' => $user['alive'] ? 1 : 0,
        'dragonkills' => $user['dragonkills'],
        'level' => isset($user['level']) ? $user['level'] : null,
        'dayseconds' => wuerfelkrieg_day_seconds(),
        'ranked' => wuerfelkrieg_is_ranked($user) ? 1 : 0,
        // The only traces that a rebirth leaves, if it keeps the dragon kills.
        'punch' => isset($user['punch']) ? $user['punch'] : null,
        'renewed' => isset($user['weapon'], $user['armor']) && strpos($user['weapon'], 'der Erneuerung')
            && strpos($user['armor'], 'der Erneuerung') ? 1 : 0,
        'nokeys' => is_array($prefs) && !empty($prefs['nohotkeys']) ? 1 : 0,
        'home' => $settings['home'],
        'cursor' => $cursor,
        // Both as the browser sent them: most editions add slashes to $_GET and $_POST.
        'query' => wuerfelkrieg_query(),
        'form' => (string) substr(file_get_contents('php://input'), 0, 2048),
    ), '', '&');
    $signature = hash_hmac('sha256', "request\n$request", WUERFELKRIEG_KEY);
    list($head, $body) = wuerfelkrieg_post($settings['url'], $request, $signature, $settings['seconds']);
    if (!preg_match('~^HTTP/\S+ 200~', $head)) {
        $cause = preg_match('~^Content-Type: text/plain~mi', $head) ? substr($body, 0, 300)
            : "check the address, and the service's own log";
        $said = $head === '' ? 'nothing' : substr(strtok($head, "\r"), 0, 80);
        throw new Exception(preg_replace('/[^ -~]+/', ' ', "{$settings['url']} answered $said: $cause"));
    }
    $given = preg_match('/^Bridge-Signature: *(\w+)/mi', $head, $found) ? $found[1] : '';
    $expected = hash_hmac('sha256', "reply\n$signature\n$body", WUERFELKRIEG_KEY);
    // Comparing keyed hashes of the two gives away no timing, and needs no hash_equals().
    if (hash_hmac('sha256', $given, WUERFELKRIEG_KEY) !== hash_hmac('sha256', $expected, WUERFELKRIEG_KEY)) {
        throw new Exception("the reply of {$settings['url']} is not signed for this request; "
            . 'it was cut short or changed on the way, or the address is not the service');
    }
    return json_decode($body, true);
}

// Gold and cursor change together or not at all, and page_footer() saves both in one write.
function wuerfelkrieg_play($settings) {
    global $session, $baseaccount;
    $config = wuerfelkrieg_unpack($session['user']['donationconfig']);
    $cursor = isset($config['wuerfelkrieg']) ? $config['wuerfelkrieg'] : '';
    $page = wuerfelkrieg_ask($settings, $session['user'], $cursor);
    if ($page['cursor'] !== $cursor) {
        $config['wuerfelkrieg'] = $page['cursor'];
        $stored = function_exists('utf8_serialize') ? utf8_serialize($config) : serialize($config);
        $session['user']['donationconfig'] = $stored;
        $session['user']['gold'] += $page['gold'];
        // 1.x and NB-Core save only what differs from $baseaccount, and gold must go with its cursor.
        if (isset($baseaccount['gold'])) $baseaccount['gold'] = -1;
    }
    return $page;
}

// A click names the state that it answers, so "try again" may simply repeat it.
function wuerfelkrieg_apology($settings) {
    global $session;
    $query = preg_replace('/(^|&)c=.*/', '', wuerfelkrieg_query());
    $table = isset($_GET['table']) && is_string($_GET['table']) ? $_GET['table'] : '';
    $back = $settings['back'][''];
    if ($query !== '' && isset($session['wuerfelkrieg_back'])) $back = $session['wuerfelkrieg_back'];
    if ($table !== '' && isset($settings['back'][$table])) $back = $settings['back'][$table];
    $script = $settings['home'] ? 'runmodule.php' : 'wuerfelkrieg.php';
    if ($settings['home']) $back = $settings['home'];
    return array(
        'title' => wuerfelkrieg_title(),
        'html' => $settings['sorry'],
        'navs' => array(array($settings['retry'], rtrim("$script?$query", '?')), array($settings['leave'], $back)),
        'links' => array(),
        'news' => array(),
        'log' => array(),
        'mails' => array(),
        'back' => $back,
    );
}

// Some editions show or mail every PHP warning, even under "@". Ours end as one line in the log.
function wuerfelkrieg_hush() {
    return true;
}

// $home is where the module stands, or empty for the page.
function wuerfelkrieg_main($home) {
    global $session;
    checkday();
    $settings = wuerfelkrieg_settings() + array('home' => $home);
    set_error_handler('wuerfelkrieg_hush');
    try {
        $page = wuerfelkrieg_play($settings);
    } catch (Exception $problem) {
        error_log("wuerfelkrieg.php, account {$session['user']['acctid']}: " . $problem->getMessage());
        $page = wuerfelkrieg_apology($settings);
    }
    restore_error_handler();

    $session['wuerfelkrieg_back'] = $page['back'];
    page_header(rawurldecode($page['title']));
    rawoutput($page['html']);
    foreach ($page['navs'] as $nav) addnav(rawurldecode($nav[0]), $nav[1], true);
    foreach ($page['links'] as $link) addnav('', $link);
    foreach ($page['news'] as $news) addnews(rawurldecode($news));
    foreach ($page['log'] as $line) wuerfelkrieg_call('debuglog', array(rawurldecode($line)));
    foreach ($page['mails'] as $mail) {
        wuerfelkrieg_call('systemmail', array($mail[0], rawurldecode($mail[1]), rawurldecode($mail[2])));
    }
    page_footer();
}

// 1.x and NB-Core keep some functions in files of their own.
function wuerfelkrieg_call($function, $arguments) {
    if (!function_exists($function) && is_file("lib/$function.php")) require_once "lib/$function.php";
    if (function_exists($function)) call_user_func_array($function, $arguments);
}

function wuerfelkrieg_getmoduleinfo() {
    return array(
        'name' => 'Wuerfelkrieg',
        'author' => 'Morpheus aka Apollon',
        'version' => '2.0',
        'category' => 'Darkhorse Game',
        'download' => '',
        'settings' => array(
            'Wuerfelkrieg,title',
            'place' => 'Where the table stands,enum,inn,Inn,darkhorsegame,Dark Horse Tavern,village,Village|inn',
            'table' => 'Short name of the table (empty for the first),string,50|',
        ),
    );
}

function wuerfelkrieg_install() {
    foreach (array('inn', 'darkhorsegame', 'village') as $hook) module_addhook($hook);
    return true;
}

function wuerfelkrieg_uninstall() {
    return true;
}

function wuerfelkrieg_dohook($hook, $args) {
    global $session;
    if ($hook !== get_module_setting('place')) return $args;
    if ($hook === 'darkhorsegame') $session['wuerfelkrieg_tavern'] = appendlink($args['return'], 'op=oldman');
    if ($hook === 'inn') addnav('Things to do');
    if ($hook === 'village') {
        tlschema($args['schemas']['tavernnav']);
        addnav($args['tavernnav']);
        tlschema();
    }
    $settings = wuerfelkrieg_settings();
    $table = urlencode(trim((string) get_module_setting('table')));
    addnav(rawurldecode($settings['play']), 'runmodule.php?module=wuerfelkrieg' . ($table === '' ? '' : "&table=$table"), true);
    return $args;
}

function wuerfelkrieg_run() {
    global $session;
    $place = get_module_setting('place');
    if ($place !== 'darkhorsegame') wuerfelkrieg_main($place === 'village' ? 'village.php' : 'inn.php');
    // The tavern moves about. After a new login, the forest takes up the event where it was left.
    else wuerfelkrieg_main(isset($session['wuerfelkrieg_tavern']) ? $session['wuerfelkrieg_tavern'] : 'forest.php');
}

if (basename(dirname(__FILE__)) !== 'modules') {
    require_once 'common.php';
    wuerfelkrieg_main('');
}
