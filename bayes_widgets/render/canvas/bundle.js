function d(h,t,i,e={}){let s=document.createElement(h);t&&(s.className=`bayes-${t}`);for(let[o,r]of Object.entries(e))s.setAttribute(o,r);return i?.append(s),s}function z(h,t){h.textContent!==t&&(t&&h.firstChild?h.firstChild.nodeValue=t:h.textContent=t)}var U=new WeakMap;function E(h,t,i){let e=JSON.stringify(t);U.get(h)!==e&&(U.set(h,e),h.replaceChildren(),i())}var T=h=>`var(--bayes-${h})`;function q(h){let t="http://www.w3.org/2000/svg",i=document.createElementNS(t,"svg");return i.setAttribute("viewBox","-1.6 -1.6 3.2 3.2"),i.setAttribute("aria-hidden","true"),i.appendChild(document.createElementNS(t,"polygon")).setAttribute("points",h.map(([s,o])=>`${s},${-o}`).join(" ")),i}async function Z(h){let t=new DecompressionStream("deflate"),i=t.writable.getWriter();i.write(h),i.close();let e=await new Response(t.readable).arrayBuffer(),s=4+new DataView(e).getUint32(0,!0),o=new TextDecoder().decode(new Uint8Array(e,4,s-4));return JSON.parse(o,(r,n)=>{if(!n?.array)return n;let c=e.slice(s+n.from,s+n.to),l=n.array==="int16"?new Int16Array(c):new Uint8Array(c);for(let f=1;f<l.length;f++)l[f]+=l[f-1];return l})}var B={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,1],ArrowDown:[0,-1]},G=1.4,st=150,J=0,R=h=>Math.min(1,Math.max(0,h));function V(h,t,i){let{area:e}=h;h.plot?.tool&&(e.tabIndex=0);let s=null,o=0,r=[.5,.5];function n(a){s&&(s.type!==a.type||s.handle!==a.handle)&&c(),s={...a,gesture:s?.gesture??++J},t({...s})}function c(){clearTimeout(o),s&&t({...s,done:!0}),s=h.held=null}function l(a){c(),t({...a,gesture:++J,done:!0})}function f({clientX:a,clientY:y},m=e.getBoundingClientRect()){return[(a-m.left)/m.width,1-(y-m.top)/m.height]}let b=({style:a})=>[Number.parseFloat(a.left)/100,1-Number.parseFloat(a.top)/100];function p(a,[y,m]){let w=[R(y),a.dataset.free==="true"?R(m):b(a)[1]];n({type:"drag",handle:a.dataset.handle,points:[w]}),h.held=a,h.place(a,w)}let g=({target:a})=>a.closest("button"),k=a=>g(a)?.dataset.role==="switch"?null:g(a);e.addEventListener("click",a=>{let{role:y,handle:m}=g(a)?.dataset??{};y==="switch"&&l({type:"drag",handle:m,points:[[0,0]]})}),e.addEventListener("pointerdown",a=>{let y=k(a),m=a.shiftKey&&h.plot?.tool?"pan":h.plot?.tool;if(a.button||!a.isPrimary||!(y||m))return;c();let w=e.getBoundingClientRect(),S=f(a,w),A=y?b(y):S,j=S,P=K=>{if(K.pointerId!==a.pointerId)return;let C=f(K,w);y?p(y,[A[0]+C[0]-S[0],A[1]+C[1]-S[1]]):n(m==="pan"?{type:"pan",points:[S,C]}:m==="paint"?{type:"paint",points:[j,C]}:{type:"drag",handle:"probe",points:[[R(C[0]),R(C[1])]]}),j=C},I=y??e,et=()=>{I.removeEventListener("pointermove",P),c()};I.setPointerCapture(a.pointerId),I.addEventListener("pointermove",P),I.addEventListener("lostpointercapture",et,{once:!0}),!y&&m!=="pan"&&P(a)});let L=!1;function M(a){(a.length||L)&&t({type:"hover",points:a}),L=a.length>0}e.addEventListener("pointermove",a=>{h.plot?.tool!=="probe"||a.buttons||s||M(k(a)?[]:[f(a)])}),e.addEventListener("pointerleave",()=>M([])),e.addEventListener("wheel",a=>{if(!(a.ctrlKey||a.metaKey)||!h.plot?.tool)return;a.preventDefault();let y=s?.type==="zoom"?s:{factor:1,points:[f(a)]},m=Math.max(-30,Math.min(30,a.deltaY));n({type:"zoom",points:y.points,factor:(y.factor??1)*Math.exp(-m/150)}),clearTimeout(o),o=setTimeout(c,st)},{passive:!1});let u=[["+","+","Zoom in (or Ctrl and the wheel)",{type:"zoom",points:[[.5,.5]],factor:G}],["-","\u2212","Zoom out",{type:"zoom",points:[[.5,.5]],factor:1/G}],["0","fit","Zoom to fit the classes",{type:"fit"}]],x=d("div","zoom",i?h.root:void 0);for(let[,a,y,m]of u){let w=d("button","",x,{type:"button",title:y,"aria-label":y});w.textContent=a,w.addEventListener("click",()=>l(m))}let v=d("div","brush",e);function W(a,[y,m]){let w=k(a),S=w&&!a.shiftKey?.01:.05,A=([j,P])=>[R(j+S*y),R(P+S*m)];w?p(w,A(b(w))):h.plot?.tool==="paint"?(a.shiftKey&&n({type:"paint",points:[r,A(r)]}),r=A(r),h.place(v,r)):l({type:"pan",points:[A([.5,.5]),[.5,.5]]})}e.dataset.lmSuppressShortcuts="true",e.addEventListener("keydown",a=>{let y=a.ctrlKey||a.metaKey,m=u.find(([w])=>w===a.key.replace("=","+"));if(y&&a.key==="z")l({type:"undo"});else{if(y||!(k(a)||h.plot?.tool))return;if(a.key in B)W(a,B[a.key]);else if(m)l(m[3]);else return}a.preventDefault(),a.stopPropagation()}),e.addEventListener("keyup",({key:a})=>a in B&&c()),e.addEventListener("focusout",({target:a})=>a===h.held&&c())}var it=16.666666666666668,ot=7,at=1e4,$=class{constructor(t){this.transmit=t,this.client=Math.random().toString(36).slice(2),this.count=0,this.waiting=[],this.inFlight=new Map,this.wire=1/0,this.limit=2,this.resting=!1}get idle(){return this.waiting.length+this.inFlight.size===0}send(t){this.idle&&(this.wire=1/0);let i=this.waiting.at(-1);i&&!i.done&&i.gesture===t.gesture&&i.type===t.type&&(this.waiting.pop(),t.type==="paint"&&(t.points=[...i.points??[],...t.points??[]].slice(-500))),this.waiting.push(t),this.flush()}acknowledge(t){let i=t?.client===this.client&&this.inFlight.get(t.id);if(!t||!i)return;for(let r of this.inFlight.keys())r<=t.id&&this.inFlight.delete(r);let e=t.milliseconds;this.wire=Math.min(this.wire,Math.max(0,performance.now()-i-e));let s=e<25?2:e<60?1:0,o=Math.floor(this.wire/Math.max(2*e,it));t.id>1&&(this.limit=Math.min(ot,1+s+o)),this.flush()}rest(){this.resting||(this.resting=!0,requestAnimationFrame(()=>{this.resting=!1,this.flush()}))}flush(){let t=performance.now();for(let[i,e]of this.inFlight)t-e>at&&this.inFlight.delete(i);for(;this.waiting.length&&this.inFlight.size<this.limit;){if(this.resting&&this.waiting.length===1&&!this.waiting[0].done)return;this.rest(),this.inFlight.set(++this.count,t),this.transmit({...this.waiting.shift(),client:this.client,id:this.count})}}};var Y=13,_=class{constructor(t){this.context=t.getContext("2d"),this.scratch=document.createElement("canvas").getContext("2d"),this.area={left:0,top:0,width:0,height:0},this.size=[0,0]}x(t){return this.area.left+t*this.area.width}y(t){return this.area.top+(1-t)*this.area.height}paint(t,i){let{context:e,area:s}=this,[o,r]=this.size.map(n=>Math.round(n*devicePixelRatio));if(!(!o||!r)){(e.canvas.width!==o||e.canvas.height!==r)&&Object.assign(e.canvas,{width:o,height:r}),e.resetTransform(),e.clearRect(0,0,o,r),e.scale(devicePixelRatio,devicePixelRatio),e.font=`${.9*i.em}px ${i.font}`,e.lineJoin="round",e.textBaseline="middle",e.save(),e.beginPath(),e.rect(s.left,s.top,s.width,s.height),e.clip();for(let n of t.marks)e.globalAlpha=1,e.setLineDash([]),n.kind==="field"?this.field(n,i):n.kind==="path"?this.path(n,i):n.kind==="dots"?this.dots(n,i):this.text(n,i);e.restore(),this.axes(t,i)}}axes(t,{palette:i,em:e}){let{context:s,area:o}=this,r=this.y(0);s.lineWidth=1,s.strokeStyle=i.faint,s.fillStyle=i.muted,s.strokeRect(o.left-.5,o.top-.5,o.width+1,o.height+1),s.textAlign="center";let n=-1/0;for(let[l,f]of t.x.ticks){let b=s.measureText(f).width/2,p=Math.min(this.x(l),this.size[0]-b);s.fillRect(this.x(l)-.5,r,1,.3*e),!(p-b<n)&&(s.fillText(f,p,r+e),n=p+b+.4*e)}s.fillText(t.x.label,this.x(.5),r+2.1*e,o.width),s.textAlign="right";let c=o.left-(t.y.label?1.6:.5)*e;n=1/0;for(let[l,f]of t.y.ticks)Math.abs(this.y(l)-n)<.9*e||(n=this.y(l),s.fillRect(o.left-.3*e,n-.5,.3*e,1),s.fillText(f,o.left-.5*e,n,c));s.textAlign="center",s.rotate(-Math.PI/2),s.fillText(t.y.label,-this.y(.5),.55*e,o.height)}field({width:t,colours:i,index:e,opacity:s},{palette:o}){let{scratch:r,area:n}=this,c=s.length/t,l=new ImageData(t,c),f=new Uint32Array(l.data.buffer),b=i.map(p=>{let g=Number.parseInt(o[p].slice(1),16);return g>>16|g&65280|(g&255)<<16});for(let p=0;p<f.length;p++)f[p]=b[e[p]]|s[p]<<24;(r.canvas.width!==t||r.canvas.height!==c)&&Object.assign(r.canvas,{width:t,height:c}),r.putImageData(l,0,0),this.context.drawImage(r.canvas,n.left,n.top,n.width,n.height)}path({xy:t,colour:i,width:e,dashed:s,opacity:o,fill:r},{palette:n,em:c}){let{context:l}=this,f=t.length/2,b=c/Y;l.beginPath();for(let p=0;p<f;p++){if(t[p]===-32768)continue;let g=p===0||t[p-1]===-32768?"moveTo":"lineTo";l[g](this.x(t[p]/8192),this.y(t[f+p]/8192))}l.fillStyle=l.strokeStyle=n[i],l.globalAlpha=r,r&&l.fill(),e&&(l.globalAlpha=o,l.lineWidth=e*b,s&&l.setLineDash([7*b,4*b]),l.stroke())}dots({xy:t,colour:i,shape:e,size:s,opacity:o},{palette:r,shapes:n,em:c}){let{context:l}=this,f=t.length/2,b=s/2*(c/Y);l.fillStyle=r[i],l.strokeStyle=r.paper,l.lineWidth=b/2.5,l.globalAlpha=o;for(let p=0;p<f;p++){let[g,k]=[this.x(t[p]/8192),this.y(t[f+p]/8192)];l.beginPath();for(let[L,M]of n[e])l.lineTo(g+b*L,k-b*M);l.closePath(),o===1&&l.stroke(),l.fill()}}text({at:t,text:i,colour:e,align:s},{palette:o}){this.context.textAlign=s,this.context.fillStyle=o[e],this.context.fillText(i,this.x(t[0]),this.y(t[1]))}};var D=class{constructor(t){this.root=d("div","panel",t,{role:"group"}),this.title=d("div","title",this.root),this.legend=d("div","legend",this.root),this.body=d("div","body",this.root),this.note=d("div","note",this.body)}showHeading({name:t,title:i,legend:e,note:s},{shapes:o}){E(this.title,i,()=>{this.title.textContent=this.title.title=this.root.ariaLabel=i,this.root.dataset.panel=t}),z(this.note,s),E(this.legend,e,()=>{for(let{text:r,colour:n,symbol:c}of e){let l=d("span","key",this.legend),f=d("span",c in o?"marker":`swatch-${c}`,l);f.style.color=T(n),c in o&&f.append(q(o[c])),l.append(r)}})}close(){}},F=class extends D{constructor(t){super(t),this.canvas=d("canvas","canvas",this.body,{role:"img"}),this.area=d("div","area",this.body),this.area.append(this.note),this.painter=new _(this.canvas),this.handles=new Map,this.held=null,this.plot=null,this.repaint=()=>{},this.sizes=new ResizeObserver(()=>{let{offsetLeft:i,offsetTop:e,offsetWidth:s,offsetHeight:o}=this.area;this.painter.area={left:i,top:e,width:s,height:o},this.painter.size=[this.body.offsetWidth,this.body.offsetHeight],this.repaint()}),this.sizes.observe(this.area)}show(t,i){this.plot?.title!==t.title&&(this.canvas.ariaLabel=t.title),this.plot?.tool!==t.tool&&(this.area.dataset.tool=t.tool),this.plot?.gutter!==t.gutter&&(this.area.style.left=`${t.gutter}em`),this.plot||this.body.classList.add(t.short?"bayes-short":"bayes-tall"),this.plot=t,this.showHeading(t,i),this.showHandles(t.handles,i),this.repaint=()=>this.painter.paint(t,i),this.repaint()}showHandles(t,{shapes:i}){for(let[e,s]of this.handles)s===this.held||t.some(o=>o.name===e)||(s.remove(),this.handles.delete(e));t.forEach(({name:e,label:s,role:o,at:r,colour:n,shape:c,free:l},f)=>{let b=this.handles.get(e);b||(b=d("button","handle",void 0,{type:"button","data-handle":e}),this.area.insertBefore(b,this.handles.get(t[f-1]?.name)?.nextSibling??this.note),this.handles.set(e,b));let p=b;E(p,[s,n,c,l],()=>{p.title=s,p.ariaLabel=o==="switch"?s:`${s}: drag, or use the arrow keys`,p.style.color=T(n),Object.assign(p.dataset,{role:o,shape:c,free:l}),p.append(q(i[c]))}),p!==this.held?this.place(p,r):l||(p.style.top=`${100*(1-r[1])}%`)})}place(t,[i,e]){t.toggleAttribute("hidden",Math.max(Math.abs(i-.5),Math.abs(e-.5))>.505),t.style.left=`${100*i}%`,t.style.top=`${100*(1-e)}%`}close(){this.sizes.disconnect()}},O=class extends D{constructor(t){super(t),this.root.classList.add("bayes-tabular");let i=d("div","scroller",void 0,{tabindex:"0"});this.body.prepend(i),this.table=d("table","table",i)}show(t,i){let{header:e,rows:s}=t;this.showHeading(t,i),E(this.table,[e,s.length],()=>{this.table.classList.toggle("bayes-dense",e.length>7),this.table.classList.toggle("bayes-sparse",e.length<5);let o=this.table.createTHead().insertRow();for(let n of e)d(n?"th":"td","",o).textContent=n;let r=this.table.createTBody();for(let n of s){let c=r.insertRow();for(let l of n.keys())d(l?"td":"th","",c)}}),s.forEach((o,r)=>{o.forEach(({text:n,colour:c,share:l},f)=>{let b=this.table.rows[r+1].cells[f];z(b,n),b.style.cssText=`--colour: ${T(c)}; --share: ${100*l}%`})})}};var Q=`.bayes-picture {
  container-type: inline-size;
  position: relative;
  box-sizing: border-box;
  width: 100%;
  max-width: 92em;
  padding: 0.4em 0.5em 0;
  font: 13px / 1.35 var(--jp-ui-font-family, system-ui, sans-serif);
  font-variant-numeric: tabular-nums;
  color: var(--jp-ui-font-color1, #222);
  background: var(--jp-layout-color0, #fff);
}
.bayes-large {
  font-size: 19px;
}
.bayes-picture [hidden],
.bayes-headline:empty,
.bayes-notes:empty,
.bayes-note:empty,
.bayes-error:empty {
  display: none;
}
.bayes-headline {
  margin-bottom: 0.4em;
  font-size: 1.2em;
  font-weight: 600;
}

.bayes-top {
  display: flex;
  flex-wrap: wrap;
  gap: 0.3em 2em;
  align-items: center;
  contain: layout;
}
.bayes-readout {
  display: flex;
  gap: 0.7em;
  align-items: end;
  white-space: nowrap;
}
.bayes-term {
  display: flex;
  flex-direction: column;
  min-width: 7.6em;
}
.bayes-label,
.bayes-scale,
.bayes-notes,
.bayes-legend,
.bayes-note {
  color: var(--bayes-muted);
}
.bayes-number,
.bayes-sign {
  font-size: 1.9em;
  line-height: 1.15;
}
.bayes-number {
  font-weight: 700;
}
.bayes-gauge {
  flex: 1 1 16em;
  min-width: 0;
  padding-top: 0.7em;
}
/* Ranges have no bar. */
.bayes-gauge:has(.bayes-scale:empty) {
  display: none;
}
.bayes-bar {
  contain: strict;
  display: flex;
  height: 1.3em;
  overflow: hidden;
  border-radius: 3px;
  background: var(--bayes-wash);
}
.bayes-bar span {
  flex: none;
}
.bayes-scale {
  overflow: hidden;
  font-size: 0.9em;
  text-align: right;
  white-space: nowrap;
}
.bayes-notes {
  margin-top: 0.2em;
  white-space: pre-line;
}

.bayes-stage {
  position: relative;
  margin-top: 0.7em;
}
.bayes-grid {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 0.5em 1.2em;
}
.bayes-grid[data-columns="1"] {
  grid-template-columns: minmax(0, 50em);
}
.bayes-column {
  display: flex;
  flex-direction: column;
}
.bayes-tabular {
  flex-grow: 0;
  margin-bottom: 1em;
}
.bayes-tabular .bayes-legend:empty {
  display: none;
}
.bayes-panel {
  position: relative;
  display: flex;
  flex: 1 1 auto;
  flex-direction: column;
}
.bayes-title {
  overflow: hidden;
  font-size: 1.08em;
  font-weight: 600;
  text-overflow: ellipsis;
  white-space: nowrap;
}
.bayes-legend {
  display: flex;
  flex-wrap: wrap;
  gap: 0 0.9em;
  min-height: 1.35em;
}
.bayes-key {
  display: inline-flex;
  gap: 0.3em;
  align-items: center;
  white-space: nowrap;
}
.bayes-marker svg {
  display: block;
  width: 1.1em;
  height: 1.1em;
  fill: currentColor;
}
.bayes-swatch-line,
.bayes-swatch-dashes {
  width: 1.3em;
  border-top: 0.17em solid;
}
.bayes-swatch-dashes {
  border-top-style: dashed;
}
.bayes-swatch-area {
  width: 0.9em;
  height: 0.9em;
  background: currentColor;
  opacity: 0.6;
}
.bayes-swatch-ramp {
  width: 6em;
  height: 0.8em;
  border: 1px solid var(--bayes-faint);
  background: linear-gradient(to right, transparent, currentColor);
}

.bayes-body {
  position: relative;
}
.bayes-tall,
.bayes-short {
  flex: 1 1 auto;
  width: 100%;
  contain: size layout style;
}
.bayes-tall {
  aspect-ratio: 1.22;
}
.bayes-short {
  aspect-ratio: 2.75;
  min-height: 9em;
}
.bayes-canvas {
  position: absolute;
  width: 100%;
  height: 100%;
}
.bayes-area {
  position: absolute;
  inset: 0.5em 0.5em 2.8em;
  user-select: none;
  touch-action: pan-y pinch-zoom;
}
.bayes-area[data-tool="pan"] {
  cursor: move;
}
.bayes-area[data-tool="probe"] {
  cursor: crosshair;
}
.bayes-area[data-tool="paint"] {
  cursor: cell;
  touch-action: none;
}
.bayes-area .bayes-note {
  position: absolute;
  top: 0.3em;
  left: 0.3em;
  margin-right: 0.3em;
  padding: 0.1em 0.4em;
  border-radius: 3px;
  background: var(--bayes-paper);
  pointer-events: none;
}
.bayes-brush {
  position: absolute;
  top: 50%;
  left: 50%;
  display: none;
  width: 12%;
  aspect-ratio: 1;
  border: 2px solid;
  border-radius: 50%;
  translate: -50% -50%;
  pointer-events: none;
}
.bayes-area[data-tool="paint"]:focus-visible .bayes-brush {
  display: block;
}

.bayes-handle {
  position: absolute;
  z-index: 2;
  width: 2em;
  height: 2em;
  padding: 0.1em;
  border: 0;
  border-radius: 50%;
  font: inherit;
  background: none;
  cursor: grab;
  translate: -50% -50%;
  touch-action: none;
}
.bayes-handle[data-free="false"] {
  cursor: ew-resize;
}
.bayes-handle[data-role="switch"] {
  cursor: pointer;
}
.bayes-handle:hover,
.bayes-handle:active {
  background: color-mix(in srgb, currentColor 25%, transparent);
}
.bayes-handle svg {
  display: block;
  fill: currentColor;
  stroke: var(--bayes-paper);
  stroke-width: 0.5;
  stroke-linejoin: round;
  paint-order: stroke;
  pointer-events: none;
}
.bayes-handle:is([data-shape="ring"], [data-shape="grip"]) {
  z-index: 1;
}
.bayes-handle:is([data-shape="ring"], [data-shape="grip"]) svg {
  fill: var(--bayes-paper);
  stroke: currentColor;
  stroke-width: 0.55;
}
.bayes-picture :focus-visible {
  outline: 2px solid var(--jp-brand-color1, #1976d2);
}

.bayes-zoom {
  position: absolute;
  right: 0.5em;
  bottom: 0;
  display: flex;
  gap: 2px;
}

.bayes-zoom button,
.bayes-code button {
  min-width: 2em;
  padding: 0 0.4em;
  border: 0;
  border-radius: 3px;
  font: inherit;
  line-height: 1.3;
  color: var(--bayes-muted);
  background: var(--bayes-wash);
  cursor: pointer;
}

.bayes-scroller {
  margin: 0.3em 0 0.5em;
  overflow-x: auto;
}
.bayes-sparse tbody td {
  width: 22%;
}
.bayes-table {
  width: 100%;
  border-collapse: collapse;
  font: inherit;
  color: inherit;
}
.bayes-table :is(th, td) {
  padding: 0.35em 0.5em;
  border-bottom: 1px solid var(--bayes-wash);
  text-align: right;
}
.bayes-table td {
  white-space: nowrap;
}
.bayes-table th:first-child {
  font-weight: 400;
  text-align: left;
}
.bayes-table thead th {
  font-weight: 400;
  color: var(--bayes-muted);
}
.bayes-table tbody td {
  background: linear-gradient(
    to right,
    color-mix(in srgb, var(--colour) 35%, transparent) var(--share),
    transparent 0
  );
}
.bayes-table tbody th {
  box-shadow: inset 0.25em 0 var(--colour);
}
.bayes-dense {
  font-size: 0.85em;
}
.bayes-dense :is(th, td) {
  padding: 0.3em 0.2em 0.3em 0.45em;
}

.bayes-error,
.bayes-code {
  position: absolute;
  z-index: 3;
  padding: 0.7em 1em;
  border: 1px solid var(--bayes-faint);
  border-radius: 4px;
  background: var(--bayes-paper);
  box-shadow: 0 2px 10px #0004;
}
.bayes-error {
  inset: 3.2em 10% auto;
  border-left: 0.35em solid #d32f2f;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
  pointer-events: none;
}
.bayes-code {
  inset: auto 5% 0.5em;
  display: grid;
  grid-template: auto 1fr / 1fr auto;
  gap: 0.5em;
  height: min(22em, 80%);
}
.bayes-code textarea {
  grid-column: 1 / -1;
  border: 0;
  font: 0.95em / 1.4 var(--jp-code-font-family, monospace);
  color: inherit;
  background: var(--bayes-wash);
  resize: none;
}

@container (min-width: 62em) {
  .bayes-grid[data-columns="3"] {
    grid-template-columns: repeat(3, minmax(0, 1fr));
  }
  .bayes-grid[data-columns="3"] .bayes-tall {
    aspect-ratio: 1;
  }
}
@container (max-width: 44em) {
  .bayes-grid {
    grid-template-columns: minmax(0, 1fr);
  }
  .bayes-readout {
    flex: 1 1 100%;
    flex-wrap: wrap;
    gap: 0.3em;
    justify-content: space-between;
  }
  .bayes-term {
    min-width: 0;
  }
  .bayes-number,
  .bayes-sign {
    font-size: 1.35em;
  }
  .bayes-title {
    white-space: normal;
  }
}

@container (max-width: 28em) {
  .bayes-readout,
  .bayes-title,
  .bayes-legend,
  .bayes-table {
    font-size: 0.88em;
  }
  .bayes-tall {
    aspect-ratio: 1.05;
  }
}

/* The ipywidgets controls around the picture. */
.bayes-explorer .bayes-row {
  flex-flow: row wrap;
  gap: 2px 14px;
  align-items: center;
  max-width: 1196px;
}
.bayes-explorer .bayes-row > * {
  max-width: calc(100% - 4px);
}
.bayes-explorer .bayes-row :is(.widget-button, .widget-toggle-button, .widget-checkbox, .widget-dropdown) {
  width: auto;
}
.bayes-explorer .bayes-row .widget-label {
  width: auto;
  max-width: 55%;
}
.bayes-explorer .bayes-row .widget-checkbox .widget-label:empty {
  display: none;
}
.bayes-explorer .bayes-row .widget-dropdown select {
  width: auto;
  flex: 1 1 auto;
}
.bayes-explorer .bayes-row .widget-slider {
  width: auto;
}
.bayes-explorer .bayes-row .widget-slider .slider-container {
  flex: 0 1 13em;
  width: 13em;
  min-width: 5em;
}
.bayes-explorer .bayes-row {
  padding-left: 0.4em;
}
.bayes-explorer .bayes-row .widget-readout {
  min-width: 4.2em;
}
.bayes-explorer .bayes-bar-row {
  gap: 2px;
}
.bayes-explorer .bayes-row .bayes-tab {
  background: none;
  box-shadow: none;
}
.bayes-explorer .bayes-row .bayes-tab.mod-active {
  font-weight: 600;
  color: inherit;
  background: var(--jp-layout-color2);
}
.bayes-explorer .bayes-row .bayes-push {
  margin-left: auto;
}
.bayes-large-controls {
  --jp-widgets-font-size: 18px;
  --jp-widgets-inline-height: 36px;
  font-size: 18px;
}
`;var H=class{constructor(t,i,e){this.theme=i,this.onPlots=e,this.root=d("div","picture",t),d("style","",this.root).textContent=Q,this.title=d("div","headline",this.root);let s=d("div","top",this.root);this.readout=d("div","readout",s,{role:"status"});let o=d("div","gauge",s);this.bar=d("div","bar",o),this.scale=d("div","scale",o),this.notes=d("div","notes",this.root);let r=d("div","stage",this.root);this.grid=d("div","grid",r),this.error=d("div","error",r,{role:"alert"}),this.views=[],this.frame=null,this.look={palette:i.light,shapes:i.shapes,font:"sans-serif",em:13};let n=()=>{this.readLook(),this.frame&&this.show(this.frame)};this.themes=new MutationObserver(n),this.themes.observe(document.body,{attributeFilter:["data-jp-theme-name","data-theme","class"]}),this.sizes=new ResizeObserver(()=>requestAnimationFrame(n)),this.sizes.observe(this.root),this.readLook()}readLook(){let{color:t,fontFamily:i,fontSize:e}=getComputedStyle(this.root),o=Number(t.match(/[\d.]+/g)?.[1])>140?this.theme.dark:this.theme.light;for(let[n,c]of Object.entries(o))this.root.style.setProperty(`--bayes-${n}`,c);let r=Number.parseFloat(e)||13;this.look={palette:o,shapes:this.theme.shapes,font:i||"sans-serif",em:r}}show(t){t.large!==(this.frame?.large??!1)&&(this.root.classList.toggle("bayes-large",t.large),this.readLook()),t.draft!==this.frame?.draft&&(this.root.dataset.draft=String(t.draft),this.readout.ariaBusy=String(t.draft)),this.frame=t,z(this.title,t.title),z(this.error,t.error),this.showReadout(t.readout);let i=t.columns.map(s=>s.map(o=>[o.name,o.kind==="plot"&&[o.short,!o.tool]])),e=this.views;E(this.grid,i,()=>this.layOut(t)),t.columns.flat().forEach((s,o)=>{let r=this.views[o];s.kind==="plot"&&r instanceof F?r.show(s,this.look):s.kind==="table"&&r instanceof O&&r.show(s,this.look)}),this.views!==e&&this.onPlots?.(this.views.filter(s=>s instanceof F))}layOut({columns:t}){for(let e of this.views)e.close();let i=t.flat().every(({kind:e})=>e==="plot");this.grid.dataset.columns=String(t.length===3&&!i?2:t.length),this.views=t.flatMap(e=>{let s=d("div","column",this.grid);return e.map(({kind:o})=>o==="plot"?new F(s):new O(s))})}showReadout({terms:t,scale:i,notes:e}){let s=t.map(({sign:r,label:n,colour:c})=>[r,n,c]);E(this.readout,s,()=>{this.bar.replaceChildren();for(let{sign:r,label:n,colour:c}of t){r&&(d("span","sign",this.readout).textContent=` ${r} `);let l=d("span","term",this.readout);d("span","label",l).textContent=`${n} `,d("span","number",l).style.color=T(c),d("span","",this.bar).style.background=T(c)}});let o=this.readout.querySelectorAll(".bayes-number");t.forEach(({text:r,share:n},c)=>{z(o[c],r),this.bar.children[c].style.width=`${100*n}%`}),z(this.scale,i),z(this.notes,e.join(`
`))}close(){this.themes.disconnect(),this.sizes.disconnect();for(let t of this.views)t.close();this.root.remove()}};var tt=110,rt="The kernel has stopped, so this picture cannot change. Run its cell again.";async function lt(h,t){h.querySelector(".bayes-code")?.remove();let i=d("div","code",h,{"data-lm-suppress-shortcuts":"true"}),e=d("span","",i,{role:"status"}),s=d("button","",i,{type:"button"});s.textContent="Close",s.addEventListener("click",()=>i.remove());let o=d("textarea","",i,{readonly:"","aria-label":"Python that rebuilds this state"});o.value=t;try{await navigator.clipboard.writeText(t),e.textContent="Copied to the clipboard"}catch{e.textContent="Press Ctrl+C to copy",o.select()}}function ht(h){let t=()=>{for(let e of h.querySelectorAll("[role=slider]:not([aria-label])"))e.ariaLabel=e.closest(".widget-slider")?.querySelector("label")?.textContent||null},i=new MutationObserver(t);return i.observe(h,{childList:!0,subtree:!0}),t(),i}function ct({model:h,el:t}){let i=new $(u=>{try{h.send(u)}catch{e.frame&&e.show({...e.frame,draft:!1,error:rt})}}),e=new H(t,h.get("theme"),u=>{let x=u.find(v=>v.plot?.tool);for(let v of u)V(v,W=>i.send(W),v===x)}),s=new AbortController,o=!1,r=-1/0,n=0,c,[l,f]=[0,0],b=[];function p(u){clearTimeout(n),n=setTimeout(()=>{let x=o||e.views.some(v=>"held"in v&&v.held);e.frame?.draft&&i.idle&&!x&&i.send({type:"settle"})},u)}async function g(){let u=++l,x=await Z(h.get("frame"));i.acknowledge(x.receipt),!(u<f)&&(f=u,b.push(x)===1&&requestAnimationFrame(k),b.splice(0,b.length-2))}function k(){let u=b.shift();if(!u||s.signal.aborted)return;b.length&&requestAnimationFrame(k),e.show(u);let x=t.closest(".bayes-explorer");x?.classList.toggle("bayes-large-controls",u.large),x&&(c??=ht(x));let v=performance.now()-r<2*tt;u.draft&&p(v||u.filling?0:tt)}let L=({code:u})=>u&&lt(e.root,u);function M({buttons:u}){o&&!u&&(r=performance.now(),p(0)),o=u>0}for(let u of["pointerdown","pointermove","pointerup","pointercancel"])window.addEventListener(u,M,{capture:!0,signal:s.signal});return h.on("change:frame",g),h.on("msg:custom",L),g(),i.send({type:"hello"}),()=>{s.abort(),c?.disconnect(),clearTimeout(n),h.off("change:frame",g),h.off("msg:custom",L),e.close()}}var Rt={render:ct};export{H as Picture,Z as decode,Rt as default};
