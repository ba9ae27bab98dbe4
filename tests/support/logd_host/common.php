<?php
// A stand-in for a LoGD server, with only what a page relies on: the allowed-links rule, and an
// account row that is read when the page starts and saved when it ends.
//
// An account is the file accounts/<id>.row, and a cookie says whose page this is. Other cookies
// make things go wrong: "crash" ends PHP before the save, "hold" puts the save aside in
// accounts/<id>.held for the test to land later, as a slow page would.

require 'edition.php'; // defines EDITION
define('CHARSET', EDITION === 'nb' || EDITION === 'ds' ? 'UTF-8' : 'ISO-8859-1');
define('SAVES_WHOLE_ROW', EDITION === '0.9.7');

date_default_timezone_set('UTC');

function getsetting($name, $default) {
    return $name === 'charset' ? CHARSET : $default;
}

// Four game days a day.
function gametime() {
    return time() % 86400 * 4;
}

if (EDITION === '1.x' || EDITION === 'nb') {
    function output_notl() {}
    define('SU_HIDE_FROM_LEADERBOARD', 3);
} else {
    require 'lib/debuglog.php';
    require 'lib/systemmail.php';
}
if (EDITION === 'ds') {
    function utf8_serialize($value) {
        return json_encode($value);
    }
    class access_control {
        static function get_superuser_sugroups() {
            return array(1, 2);
        }
    }
    $access_control = new access_control();
}

function host_complain($level, $message, $file, $line) {
    error_log("host: $message in $file:$line");
    return true;
}
set_error_handler('host_complain');
require 'dbconnect.php';
if (EDITION === 'nb') require 'dbconnect.php'; // as NB-Core does, more than once
session_id('account' . (int) $_COOKIE['acctid']);
session_start();
header('Content-Type: text/html; charset=' . CHARSET);

function host_path($suffix) {
    return 'accounts/' . (int) $_COOKIE['acctid'] . ".$suffix";
}

function host_load() {
    parse_str(file_get_contents(host_path('row')), $row);
    return $row;
}

function host_save() {
    global $session, $baseaccount, $host_allowed;
    if (isset($_COOKIE['crash'])) exit;
    $session['user']['allowednavs'] = implode(' ', $host_allowed);
    $columns = array();
    foreach ($session['user'] as $column => $value) {
        if (SAVES_WHOLE_ROW || $baseaccount[$column] != $value) $columns[$column] = $value;
    }
    // As under strict SQL, a value that does not fit its column fails the page.
    if ($session['user']['gold'] < 0 || $session['user']['gold'] > 4294967295) host_fail('gold');
    if (strlen($session['user']['restorepage']) > 128) host_fail('restorepage');
    if (strlen($session['user']['output']) > 65535) host_fail('output');
    if (isset($_COOKIE['hold'])) file_put_contents(host_path('held'), http_build_query($columns));
    else file_put_contents(host_path('row'), http_build_query($columns + host_load()));
}

function host_fail($column) {
    error_log("host: the value does not fit the column $column");
    exit;
}

function checkday() {
    global $session, $host_allowed;
    if (!$session['user']['newday']) return;
    $host_allowed = array('newday.php');
    $session = array('user' => $session['user']); // as LoGD takes back what the page has changed
    host_save();
    header('Location: newday.php');
    exit;
}

function page_header($title) {
    $GLOBALS['host_title'] = function_exists('output_notl') ? sprintf($title) : $title;
}

function rawoutput($html) {
    $GLOBALS['host_story'] .= $html;
}

function addnav($label, $link = false, $raw = false) {
    global $host_navs, $host_allowed;
    $shown = preg_replace('/^.\?/', '', $label);
    // Real 1.x servers drop the raw flag of a heading.
    if (!$raw || $link === false) $shown = htmlspecialchars($shown, ENT_QUOTES, CHARSET);
    if ($link === false) {
        $host_navs .= "<h2>$shown</h2>";
        return;
    }
    if ($label !== '') {
        $link .= (strpos($link, '?') ? '&' : '?') . 'c=' . mt_rand(10000, 99999) . date('-His');
        $host_navs .= '<a class="nav" href="' . htmlspecialchars($link) . "\">$shown</a>";
    }
    $host_allowed[] = $link;
}

function addnews($text) {
    file_put_contents('news.txt', "$text\n", FILE_APPEND);
}

function page_footer() {
    global $session, $host_title, $host_navs, $host_story;
    $session['user']['output'] = "<!DOCTYPE html><title>$host_title</title>"
        . "<nav>$host_navs</nav><main>$host_story</main>";
    host_save();
    echo $session['user']['output'];
    exit;
}

$session =& $_SESSION['session'];
$session['user'] = host_load();
if (!SAVES_WHOLE_ROW) $baseaccount = $session['user'];
$host_title = $host_story = $host_navs = '';
$host_allowed = array();
if (EDITION !== 'nb') {
    $_GET = array_map('addslashes', $_GET);
    $_POST = array_map('addslashes', $_POST);
}

$host_address = ltrim($_SERVER['REQUEST_URI'], '/');
if (!in_array($host_address, explode(' ', $session['user']['allowednavs']), true)) {
    header('Bad-Nav: 1');
    exit($session['user']['output']);
}
if ($host_address !== 'newday.php') $session['user']['restorepage'] = $host_address;
